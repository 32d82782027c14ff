// From the findings of a stage to the one failure that is worth a student's attention.

import type { Counterexample, Failure, Mistake } from "../core/result";
import type { Diagnosis, Explanation, Suspect } from "./check";
import type { Examiner } from "./examiner";
import { logLines, sourceLine } from "../advice/crashes";
import type { Finding } from "./judging";
import type { PlannedStage } from "./plan";

export interface Complaint {
  failure: Failure;
  cause: string;
  /** The code gave no answer. */
  isFault: boolean;
  counterexample?: Counterexample;
  mistake?: Mistake;
  wrongAnswers?: string;
  survey?: Diagnosis["survey"];
}

const DEPENDS_ON_EARLIER_CALLS =
  "That call is right when it is the first, and goes wrong after others. Does a variable " +
  "outside the function or the object keep its value from one call to the next?";

export function callOf({ trial, testCase, explanation }: Finding): string | undefined {
  return explanation?.call ?? (testCase && trial?.probe.call(testCase.input));
}

export async function complain(
  stage: PlannedStage,
  findings: Finding[],
  examiner: Examiner,
): Promise<Complaint | null> {
  const failed = findings.filter((finding) => finding.explanation);
  const first = failed.find(({ outcome }) => outcome !== "too-slow") ?? failed[0];
  if (!first) return null;

  const diagnosis =
    first.outcome === "wrong" ? await stage.diagnose?.(examiner, first.trial?.probe) : undefined;
  const { finding, logs, isRightAlone } = await reproduce(first, diagnosis?.suspect, examiner);
  const found: Explanation = finding.explanation ?? { summary: "" };
  const { summary, comparison, conversation, advice = [] } = found;
  const line = sourceLine(examiner.submission.text, found.line);
  const failure = { stage: stage.id, summary, call: callOf(finding), comparison, line, logs };
  const cause = found.cause ?? summary + (finding.outcome === "not-found" ? "" : stage.id);
  const isFault = !["wrong", "not-found"].includes(finding.outcome);

  // Whatever else was found out about such code would not be true of one call.
  if (isRightAlone)
    return { cause, isFault, failure: { ...failure, advice: [DEPENDS_ON_EARLIER_CALLS] } };
  const { trial, testCase } = finding;
  const excuse = await secondChanceAdvice(finding, examiner);
  return {
    cause: excuse && !isFault ? `needs ${trial?.probe.uses.at(-1)} asked another way` : cause,
    isFault,
    counterexample: found.counterexample,
    mistake: diagnosis?.mistake ?? found.mistake,
    wrongAnswers: diagnosis?.wrongAnswers,
    survey: diagnosis?.survey,
    failure: {
      ...failure,
      advice: [...advice, ...(excuse ? [excuse] : []), ...(diagnosis?.advice ?? [])],
      conversation,
      replay:
        found.replay ?? (testCase && trial?.probe.replay?.(testCase.input, failure.call ?? "")),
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

async function secondChanceAdvice(finding: Finding, examiner: Examiner): Promise<string | null> {
  const { trial, testCase } = suspectOf(finding) ?? {};
  if (!trial?.secondChance || !testCase) return null;
  const { probe, advice } = trial.secondChance;
  const again = await examiner.alone({ trial: { ...trial, probe }, testCase });
  return again.finding.outcome === "pass" ? advice(testCase.input) : null;
}

/** One cause makes one failure: the earliest, with the name that a later one may have found. */
export async function distinctFailures(complaints: Complaint[]): Promise<Failure[]> {
  const groups: Complaint[][] = [];
  for (const complaint of complaints) {
    const group = groups.find(([first]) => haveOneCause(first, complaint));
    if (group) group.push(complaint);
    else groups.push([complaint]);
  }
  const failures: Failure[] = [];
  for (const group of groups) {
    const [{ failure, isFault, survey }] = group;
    const mistake = group.find((it) => it.mistake)?.mistake;
    const { advice = [], isMisnamed = false } = (await survey?.(mistake !== undefined)) ?? {};
    failures.push({
      ...failure,
      advice: [...failure.advice, ...advice],
      mistake: isMisnamed ? undefined : mistake,
      stages:
        isFault && group.length > 1 ? group.flatMap((it) => it.failure.stage ?? []) : undefined,
    });
  }
  return failures;
}

function haveOneCause(a: Complaint, b: Complaint): boolean {
  const [one, other] = [a, b].map(({ isFault, failure }) => isFault && failure.line?.number);
  return a.cause === b.cause || (Boolean(one) && one === other);
}
