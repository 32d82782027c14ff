import { InputError } from "./errors";
import { isRecord, readJson } from "./files";
import type { Result } from "./result";

/** Reads what `grade --format json` wrote. Fields beyond the fixed ones may be absent. */
export function readResult(path: string): Result {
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
    writing: [],
    nextStep: "",
  };
  return { ...optional, ...value } as unknown as Result;
}
