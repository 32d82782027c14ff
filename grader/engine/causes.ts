// Adds to a result what reading the file shows: the slips behind its failures, and type errors.

import { gistOf, review, sentenceOf, type Review, type Slip } from "../advice/slips";
import type { Failure, Result } from "../core/result";
import { clip } from "../core/text";
import type { Plan } from "./plan";
import { sourceLine } from "./quotes";
import type { Run } from "./run";

const MOST_SLIPS = 2;
const MOST_TYPE_ERRORS = 3;

/** After a RangeError, the compiler is unfit for another file. */
export function withCauses({ result, failures: failed }: Run, plan: Plan, text: string): Result {
  const lengths = failed.flatMap(({ testCase }) => wordsIn(testCase?.input)).map((it) => it.length);
  const lines = result.failures.flatMap(({ line }) => line?.number ?? []);
  const checks = checksOf(result, plan);
  const { slips, typeErrors, mentions } = review(text, plan.assignment.placeholder, lengths, {
    isCleared,
    lines,
  });
  const told: Slip[] = [];

  function tell(suspects: Slip[]): Slip[] {
    const fresh = suspects
      .filter(
        (slip, i) =>
          !told.includes(slip) && suspects.findIndex((it) => it.words === slip.words) === i,
      )
      .slice(0, MOST_SLIPS);
    told.push(...fresh);
    return fresh;
  }

  function suspectsOf({ stage, line }: Failure): Slip[] {
    const onItsLine = slips.filter((slip) => slip.line === line?.number);
    if (stage === null) return [...onItsLine, ...slips.filter(({ owner }) => !owner)];
    // Code that threw has shown where, and what lies below that has not run.
    const above = slips.filter(
      (slip) => slip.owner === onItsLine[0]?.owner && slip.line < (line?.number ?? 0),
    );
    if (onItsLine.length > 0) return [...onItsLine, ...above.reverse()];
    const failed = checks.find((check) => check.stage === stage && check.hasFailed);
    const reached = reach(failed?.uses ?? [], mentions, isCleared);
    return slips.filter(({ owner = "" }) => reached.has(owner));
  }

  /** A slip in code that passes all of its own checks is the cause of nothing. */
  function isCleared(name: string): boolean {
    const own = checks.filter(({ uses }) => uses[0] === name);
    return own.length > 0 && own.every(({ hasPassed }) => hasPassed);
  }

  const failures = result.failures.map((failure) => {
    const causes = tell(suspectsOf(failure));
    // What is said of a fault in general could contradict the slip on its very line.
    const isFault = failure.stage !== null && !failure.conversation;
    const isExplained = isFault && causes.length > 0 && causes[0].line === failure.line?.number;
    const advice = [...causes.map(sentenceOf), ...(isExplained ? [] : failure.advice)];
    return { ...failure, advice, gist: causes.length > 0 ? gistOf(causes[0]) : failure.gist };
  });
  const unfinished = checks.filter(({ hasPassed }) => !hasPassed).flatMap(({ uses }) => uses);
  const hiding = slips.filter(
    ({ hidesWork, owner = "" }) => hidesWork && unfinished.includes(owner),
  );
  const notes = tell(hiding).map(sentenceOf);
  const nextStep =
    hiding.length > 0 && failures.length === 0
      ? `Fix line ${hiding[0].line} of ${plan.assignment.file}, as the note says.`
      : result.nextStep;

  const errors = typeErrors.flatMap(({ line: number, message }) => {
    const slip = slips.find(({ line }) => line === number);
    const line = sourceLine(text, number);
    if (!line || told.some(({ words }) => words === slip?.words)) return [];
    return [{ line, message: clip(slip ? `It ${slip.words}` : message) }];
  });
  const distinct = errors.filter(
    ({ line, message }, i) =>
      errors.findIndex((it) => it.line.number === line.number || it.message === message) === i,
  );
  return {
    ...result,
    failures,
    nextStep,
    notes: [...notes, ...result.notes],
    typeErrors: distinct.slice(0, MOST_TYPE_ERRORS),
  };
}

function wordsIn(input: unknown): string[] {
  if (Array.isArray(input)) return input.flatMap(wordsIn);
  return typeof input === "string" ? input.split("/").filter((it) => /^\w+$/.test(it)) : [];
}

interface Tried {
  stage: string;
  uses: string[];
  hasPassed: boolean;
  hasFailed: boolean;
}

function checksOf({ stages }: Result, plan: Plan): Tried[] {
  return plan.stages.flatMap(({ id, checks }, i) =>
    checks.map(({ check }, j) => {
      const { outcome } = stages[i].checks[j];
      const hasFailed = !["pass", "not-started", "not-run"].includes(outcome);
      return { stage: id, uses: check.probe.uses, hasPassed: outcome === "pass", hasFailed };
    }),
  );
}

/** The declarations that these names lead to. */
function reach(
  names: string[],
  mentions: Review["mentions"],
  isCleared: (name: string) => boolean,
): Set<string> {
  const reached = new Set(names.filter((name) => !isCleared(name)));
  for (const name of reached) {
    for (const next of mentions.get(name) ?? []) {
      if (mentions.has(next) && !isCleared(next)) reached.add(next);
    }
  }
  return reached;
}
