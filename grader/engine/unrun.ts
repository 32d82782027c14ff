// Results for which no check ran.

import { messageOf } from "../core/errors";
import { sum } from "../core/numbers";
import type { Failure, Result } from "../core/result";
import type { Plan } from "./plan";
import type { Setup } from "./setup";

type Heading = Pick<Setup, "settings" | "suite" | "checksHash">;

export function emptyResult({ settings, suite, checksHash }: Heading): Result {
  const pools = Object.values(settings.points);
  const hidden = sum(pools.map((pool) => pool.hidden));
  const unseenPoints = suite === "full" ? 0 : hidden;
  return {
    format: 1,
    status: "graded",
    suite,
    score: null,
    maxScore: sum(pools.map((pool) => pool.public)) + hidden - unseenPoints,
    unseenPoints,
    stages: [],
    failures: [],
    counterexample: null,
    mistake: null,
    wrongAnswers: null,
    notes: [],
    typeErrors: [],
    logs: [],
    writing: [],
    nextStep: "",
    fileHash: null,
    codeHash: null,
    fingerprints: {},
    checksHash,
    seed: settings.seed,
  };
}

export function graderError(heading: Heading, error: unknown): Result {
  return {
    ...emptyResult(heading),
    status: "grader-error",
    failures: [wholeFile(`The grader failed: ${messageOf(error).replace(/\.$/, "")}.`)],
    nextStep: "This is our fault, not yours. Try again, and tell the staff if it happens twice.",
  };
}

export function missingResult({ empty, assignment }: Plan, reason: string): Result {
  const nextStep = `Save your work as ${assignment.file}.`;
  return { ...empty, status: "missing", failures: [wholeFile(reason)], nextStep };
}

export function wholeFile(summary: string): Failure {
  return { stage: null, summary, advice: [], logs: [] };
}
