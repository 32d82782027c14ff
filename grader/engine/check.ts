// What a check is. The checks themselves are in tests/.

import type { Packed } from "../core/packed";
import type { Probe, Submission } from "../core/probe";
import type { Comparison, Counterexample, Mistake, Result, SuiteName } from "../core/result";

/** Only `input` goes to the student's code. What else a case holds is for the judge. */
export interface Case<Input = unknown> {
  input: Input;
}

/** An array of cases is one. A very long list can skip making a record for each case. */
export interface CaseList<C extends Case = Case> {
  length: number;
  at(index: number): C | undefined;
  packedInputs?: Packed;
  /** For a trial that sets `acceptsRightAnswers`. */
  rightAnswers?(probe: Probe): Packed | undefined;
}

export interface Explanation {
  summary: string;
  comparison?: Comparison;
  advice?: string[];
  /** Failures that name the same cause are reported once. */
  cause?: string;
  mistake?: Mistake;
  counterexample?: Counterexample;
}

export type Verdict =
  | { outcome: "pass"; notes?: string[] }
  | { outcome: "not-started" }
  /** `share` is the part of the points that is earned all the same, from 0 to 1. */
  | ({ outcome: "wrong"; share?: number } & Explanation);

export const PASS: Verdict = { outcome: "pass" };
export const NOT_STARTED: Verdict = { outcome: "not-started" };

export function wrong(explanation: Explanation & { share?: number }): Verdict {
  return { outcome: "wrong", ...explanation };
}

/** A question, and the way to judge its answer. */
export interface Trial<C extends Case = Case> {
  probe: Probe<C["input"]>;
  /** The answer comes from the student's code, so it can be anything. */
  judge(answer: unknown, testCase: NoInfer<C>, submission: Submission): Verdict;
  /** The judge passes a list's `rightAnswers`, so answers that equal them need no judging. */
  acceptsRightAnswers?: true;
}

export interface Check<C extends Case = Case> extends Trial<C> {
  id: string;
  title: string;
  weight: number;
  /** One list, or several. A list that checks share is run once for all of them. */
  cases: readonly C[] | readonly CaseList<C>[];
  /** The id of an earlier check that must pass first. */
  needs?: string;
}

/** Lets the compiler see that the probe, the cases and the judge fit together. */
export function check<C extends Case>(record: Check<C>): Check {
  return record;
}

export interface Stage {
  id: string;
  title: string;
  checks: Check[];
}

/** The case of a trial that went wrong. */
export interface Suspect {
  trial: Trial;
  testCase: Case;
}

/** What a diagnosis may do. */
export interface StudentAnswers {
  /** The student's answers to these cases. They stop short at a fault. */
  answersTo(probe: Probe, cases: CaseList): Promise<unknown[]>;
  /** Runs the cases, and gives the first that is answered wrongly. */
  firstWrong<C extends Case>(trial: Trial<C>, cases: CaseList<C>): Promise<Suspect | null>;
}

export interface Diagnosis {
  /** A better failure to show than the first that the checks met. */
  suspect: Suspect | null;
  advice?: string[];
  mistake?: Mistake;
  wrongAnswers?: string;
}

export interface HiddenStage {
  id: string;
  checks: Check[];
  /** Each takes the place, and the points, of the public check with its id. */
  replacements?: Check[];
  /** Called when the stage has a wrong answer, with the probe that gave the first. */
  diagnose?(student: StudentAnswers, failed?: Probe): Promise<Diagnosis>;
}

export interface Suite {
  name: SuiteName;
  stages: Stage[];
  hidden: HiddenStage[];
  /** The modules that export the probes, such as "tests/probes". */
  probeFiles: string[];
  fingerprints?(student: StudentAnswers): Promise<Result["fingerprints"]>;
  /** The next step for a student who has passed everything. */
  whenDone: string;
  /** It holds only some of the stages, so passing them is not the end of the work. */
  isPartial?: true;
}
