// Checks in, result out.

import type { Log, Submission } from "../core/probe";
import type { CheckResult, Failure, Result, StageResult } from "../core/result";
import { Examiner, listsOf, type Finding } from "./examiner";
import { callOf, complain, distinctFailures, type Complaint } from "./explain";
import { logLines } from "./faults";
import type { Plan, PlannedCheck, PlannedStage } from "./points";
import { sum } from "./values";

type Findings = Map<PlannedCheck, Finding>;

export async function runChecks(
  plan: Plan,
  submission: Submission,
  loadLog?: Log,
): Promise<Result> {
  const examiner = new Examiner(submission, plan.assignment);
  const findings = await examineAll(plan, examiner);
  const findingsOf = (stage: PlannedStage): Finding[] =>
    stage.checks.flatMap((it) => findings.get(it) ?? []);
  const checkLogs = [...examiner.logs];

  const complaints: Complaint[] = [];
  for (const stage of plan.stages) {
    const complaint = await complain(stage, findingsOf(stage), examiner, submission.text);
    if (complaint) complaints.push(complaint);
  }
  const failures = distinctFailures(complaints);
  const stages = plan.stages.map((stage) => stageResult(stage, findingsOf(stage)));
  const showsOwnLogs = failures.some((failure) => failure.logs.length > 0);

  return {
    ...plan.empty,
    score: sum(stages.map((stage) => stage.score)),
    stages,
    failures,
    counterexample: complaints.findLast((it) => it.counterexample)?.counterexample ?? null,
    mistake: failures.find((failure) => failure.mistake)?.mistake ?? null,
    wrongAnswers: complaints.findLast((it) => it.wrongAnswers)?.wrongAnswers ?? null,
    notes: [
      ...misspeltExports(plan, submission),
      ...[...findings.values()].flatMap((it) => it.notes ?? []),
    ],
    logs: logLines([...(loadLog ? [loadLog] : []), ...(showsOwnLogs ? [] : checkLogs)]),
    writing: submission.writing,
    fingerprints: (await plan.suite.fingerprints?.(examiner)) ?? {},
    nextStep: nextStep(plan, stages, failures) ?? lastStep(plan, submission),
  };
}

/**
 * The public checks go first, so that they meet the same module in both suites. Then the hidden
 * ones go from small to large, so that slow code runs out of time on as few as can be.
 */
async function examineAll(plan: Plan, examiner: Examiner): Promise<Findings> {
  const findings: Findings = new Map();
  const examine = async (planned: PlannedCheck): Promise<unknown> =>
    findings.set(planned, await examiner.examine(planned.check, listsOf(planned.check)));
  const all = plan.stages.flatMap((stage) => stage.checks);
  for (const planned of all.filter(({ hidden }) => !hidden)) await examine(planned);

  for (const { checks } of plan.stages) {
    const seen = checks.flatMap((planned) => findings.get(planned) ?? []);
    if (seen.length > 0 && seen.every(({ outcome }) => outcome === "not-started")) {
      for (const planned of checks)
        findings.set(planned, findings.get(planned) ?? { outcome: "not-started" });
    }
  }
  const size = ({ check }: PlannedCheck): number =>
    sum(listsOf(check).map((cases) => cases.length));
  const rest = all.filter((planned) => !findings.has(planned)).sort((a, b) => size(a) - size(b));
  for (const planned of rest) await examine(planned);

  for (const planned of all) {
    const needed = all.find(({ check }) => check.id === planned.check.needs);
    const isWaiting = needed && findings.get(needed)?.outcome !== "pass";
    if (isWaiting && findings.get(planned)?.outcome !== "not-started") {
      findings.set(planned, { outcome: "not-run", waitsFor: needed.check.title });
    }
  }
  return findings;
}

function stageResult(
  { id, title, checks: planned }: PlannedStage,
  findings: Finding[],
): StageResult {
  const checks = planned.map((each, i) => checkResult(each, findings[i]));
  const all = (outcome: string): boolean => checks.every((check) => check.outcome === outcome);
  let state: StageResult["state"] = "unfinished";
  if (all("pass")) state = "passed";
  else if (all("not-started")) state = "not-started";
  else if (all("not-run")) state = "not-run";
  else if (findings.some((finding) => finding.explanation)) state = "failed";
  const score = sum(checks.map((check) => check.score));
  return { id, title, state, score, maxScore: sum(checks.map((check) => check.maxScore)), checks };
}

function checkResult({ check, hidden, points }: PlannedCheck, finding: Finding): CheckResult {
  const { outcome, explanation, share = 0, waitsFor } = finding;
  // Rounded down, and never all of them: 199 of 200 is not full marks.
  const score = outcome === "pass" ? points : Math.min(Math.floor(points * share), points - 1);
  const message = explanation
    ? [callOf(finding), explanation.summary].filter(Boolean).join(": ")
    : waitsFor
      ? `Counts once this passes: ${waitsFor}`
      : "";
  return { id: check.id, title: check.title, hidden, outcome, score, maxScore: points, message };
}

function misspeltExports(plan: Plan, { exports }: Submission): string[] {
  const wanted = plan.stages.flatMap((stage) =>
    stage.checks.flatMap(({ check }) => check.probe.uses),
  );
  return [...new Set(wanted)].flatMap((name) => {
    const near = exports.find((each) => each.toLowerCase() === name.toLowerCase());
    if (!near || exports.includes(name)) return [];
    return [`You export ${near}. It was graded, but mind the capitals: rename it ${name}.`];
  });
}

function nextStep({ assignment }: Plan, stages: StageResult[], failures: Failure[]): string | null {
  const stage = stages.find(({ state }) => state !== "passed");
  if (!stage) return null;
  const { file, handout, placeholder } = assignment;
  const where = `stage ${stage.id} (${stage.title})`;
  const read = `Read "Stage ${stage.id}" in ${handout}`;
  if (stage.state === "not-started")
    return `Start ${where}. ${read}, then replace its ${placeholder} in ${file}.`;
  const first = stage.checks.find(({ outcome }) => outcome !== "pass");
  if (first?.outcome === "not-started") {
    return `Go on with ${where}. This part is still a ${placeholder}: ${first.title}.`;
  }
  const call = failures.find((failure) => failure.stage === stage.id)?.call;
  return `Fix ${where}${call ? `, starting with ${call}` : ""}. Stuck? ${read} for hints.`;
}

function lastStep({ suite, assignment }: Plan, { writing }: Submission): string {
  const owed = assignment.questions.find(({ key }) =>
    writing.some((answer) => answer.key === key && answer.text === ""),
  );
  if (!owed || suite.isPartial) return suite.whenDone;
  const { file, handout } = assignment;
  return `The checks pass, but a written answer is missing. Write it under ${owed.name} in ${file}: ${handout} has the question.`;
}

/** The result for a file that does not compile or load. */
export function unrunResult(plan: Plan, failure: Failure, nextStep: string): Result {
  const stages = plan.stages.map((stage) =>
    stageResult(
      stage,
      stage.checks.map(() => ({ outcome: "not-run" })),
    ),
  );
  return { ...plan.empty, score: 0, stages, failures: [failure], nextStep };
}
