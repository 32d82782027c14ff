// From the findings of a stage to the one failure that is worth a student's attention.

import type { Counterexample, Failure } from "../result";
import type { Diagnosis, Suspect } from "./check";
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
  let finding = failed.find(({ outcome }) => outcome !== "too-slow") ?? failed[0];
  if (!finding) return null;

  const none: Diagnosis = { suspect: null };
  let diagnosis =
    (finding.outcome === "wrong" && (await stage.diagnose?.(examiner, finding.trial?.probe))) ||
    none;
  const extraAdvice: string[] = [];
  let logs: string[] = [];
  let isConfirmed = false;

  // What is shown must happen when the student tries that one call.
  for (const suspect of [diagnosis.suspect, suspectOf(finding)]) {
    if (!suspect || isConfirmed) continue;
    const alone = await examiner.alone(suspect);
    isConfirmed = alone.finding.outcome === finding.outcome;
    if (isConfirmed) [finding, logs] = [alone.finding, logLines([alone.log])];
    else if (alone.finding.outcome === "pass") extraAdvice[0] = DEPENDS_ON_EARLIER_CALLS;
  }
  const dependsOnOthers = !isConfirmed && extraAdvice.length > 0;
  if (dependsOnOthers) diagnosis = none;

  const {
    summary = "",
    comparison,
    advice = [],
    cause,
    mistake,
    counterexample,
  } = finding.explanation ?? {};
  return {
    cause: cause ?? summary + (finding.outcome === "not-found" ? "" : stage.id),
    counterexample: dependsOnOthers ? undefined : counterexample,
    wrongAnswers: diagnosis.wrongAnswers,
    failure: {
      stage: stage.id,
      summary,
      call: callOf(finding),
      comparison,
      line: sourceLine(text, finding.line),
      advice: dependsOnOthers ? extraAdvice : [...advice, ...(diagnosis.advice ?? [])],
      mistake: diagnosis.mistake ?? mistake,
      logs,
    },
  };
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
