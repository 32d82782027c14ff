import { InputError } from "./errors";
import { isRecord, readJson } from "./files";
import type { Result, WrittenAnswer } from "./result";

type Asked = Pick<WrittenAnswer, "key" | "title" | "question">;

/**
 * Reads what `grade --format json` wrote. Fields beyond the fixed ones may be absent. The first
 * release gave a written answer only its title, so `questions` supplies the rest.
 */
export function readResult(path: string, questions: Asked[] = []): Result {
  const value = readJson(path);
  const isNumber = Number.isFinite;
  const isStage = (stage: unknown): boolean =>
    isRecord(stage) &&
    isNumber(stage.score) &&
    isNumber(stage.maxScore) &&
    Array.isArray(stage.checks);
  const isResult =
    isRecord(value) &&
    value.format === 1 &&
    (value.status === "graded"
      ? isNumber(value.score)
      : value.status === "missing" || value.status === "grader-error") &&
    isNumber(value.maxScore) &&
    Array.isArray(value.stages) &&
    value.stages.every(isStage);
  if (!isResult)
    throw new InputError(`${path} is not a result of "grade --format json", in format 1.`);

  const optional = {
    unseenPoints: 0,
    failures: [],
    notes: [],
    typeErrors: [],
    logs: [],
    nextStep: "",
    codeHash: null,
    fingerprints: {},
  };
  const stored = Array.isArray(value.writing) ? value.writing.filter(isRecord) : [];
  const writing = stored.some(({ key }) => key) ? stored : withQuestions(stored, questions);
  // The stored order of the fields stays, so that a result is written again as it was.
  return { ...value, ...optional, ...value, writing } as unknown as Result;
}

/** It left out an empty answer and a lost one alike, so both count as not found. */
function withQuestions(stored: Record<string, unknown>[], questions: Asked[]): WrittenAnswer[] {
  const unasked = stored
    .map(({ title }) => String(title))
    .filter((title) => !questions.some((asked) => asked.title === title))
    .map((title) => ({ key: title, title, question: title }));
  return [...questions, ...unasked].map(({ key, title, question }) => {
    const answer = stored.find((it) => it.title === title);
    return { title, text: String(answer?.text ?? ""), key, question, found: answer !== undefined };
  });
}
