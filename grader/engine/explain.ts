// From the findings of a stage to the one failure that is worth a student's attention.

import type { Counterexample, Failure } from "../core/result";
import type { Explanation, Suspect } from "./check";
import type { Examiner, Finding } from "./examiner";
import { logLines, sourceLine } from "./faults";
import type { PlannedStage } from "./points";

export interface Complaint {
  failure: Failure;
  cause: string;
  counterexample?: Counterexample;
  wrongAnswers?: string;
}

const DEPENDS_ON_EARLIER_CALLS =
  "That call is right when it is the first, and goes wrong after others. Does a variable " +
  "outside the function or the object keep its value from one call to the next?";

export function callOf({ trial, testCase }: Finding): string | undefined {
  return testCase && trial?.probe.call(testCase.input);
}

export async function complain(
  stage: PlannedStage,
  findings: Finding[],
  examiner: Examiner,
  text: string,
): Promise<Complaint | null> {
  const failed = findings.filter((finding) => finding.explanation);
  const first = failed.find(({ outcome }) => outcome !== "too-slow") ?? failed[0];
  if (!first) return null;

  const diagnosis =
    first.outcome === "wrong" ? await stage.diagnose?.(examiner, first.trial?.probe) : undefined;
  const { finding, logs, isRightAlone } = await reproduce(first, diagnosis?.suspect, examiner);
  const {
    summary,
    comparison,
    advice = [],
    ...found
  }: Explanation = finding.explanation ?? { summary: "" };
  const cause = found.cause ?? summary + (finding.outcome === "not-found" ? "" : stage.id);
  const line = sourceLine(text, finding.line);
  const failure = { stage: stage.id, summary, call: callOf(finding), comparison, line, logs };

  // Whatever else was found out about such code would not be true of one call.
  if (isRightAlone) return { cause, failure: { ...failure, advice: [DEPENDS_ON_EARLIER_CALLS] } };
  return {
    cause,
    counterexample: found.counterexample,
    wrongAnswers: diagnosis?.wrongAnswers,
    failure: {
      ...failure,
      advice: [...advice, ...(diagnosis?.advice ?? [])],
      mistake: diagnosis?.mistake ?? found.mistake,
    },
  };
}

/** What is shown must happen when the student tries that one call. */
async function reproduce(
  finding: Finding,
  better: Suspect | null | undefined,
  examiner: Examiner,
): Promise<{ finding: Finding; logs: string[]; isRightAlone: boolean }> {
  let isRightAlone = false;
  for (const suspect of [better, suspectOf(finding)].flatMap((each) => each ?? [])) {
    const alone = await examiner.alone(suspect);
    if (alone.finding.outcome === finding.outcome) {
      return { finding: alone.finding, logs: logLines([alone.log]), isRightAlone: false };
    }
    isRightAlone ||= alone.finding.outcome === "pass";
  }
  return { finding, logs: [], isRightAlone };
}

/** Code that has run away is not run again. */
function suspectOf({ outcome, trial, testCase }: Finding): Suspect | null {
  const isSafe = outcome === "wrong" || outcome === "threw";
  return isSafe && trial && testCase ? { trial, testCase } : null;
}

/** One cause makes one complaint: the earliest, with the name that a later one may have found. */
export function distinctFailures(complaints: Complaint[]): Failure[] {
  const byCause = new Map<string, Failure>();
  for (const { cause, failure } of complaints) {
    const first = byCause.get(cause) ?? failure;
    byCause.set(cause, { ...first, mistake: first.mistake ?? failure.mistake });
  }
  return [...byCause.values()];
}
