// Checks in, result out.

import { logLines } from "../advice/crashes";
import { sum } from "../core/numbers";
import type { Log, Submission } from "../core/probe";
import type { CheckResult, Failure, Result, StageResult } from "../core/result";
import { wholeScores } from "./credit";
import { Examiner } from "./examiner";
import { callOf, complain, distinctFailures, type Complaint } from "./explain";
import { examineAll } from "./findings";
import type { Finding } from "./judging";
import { nextStep } from "./next-step";
import type { Plan, PlannedStage } from "./plan";

export async function runChecks(
  plan: Plan,
  submission: Submission,
  loadLog?: Log,
): Promise<Result> {
  const examiner = new Examiner(submission, plan.assignment);
  const findings = await examineAll(plan, examiner);
  const findingsOf = (stage: PlannedStage): Finding[] =>
    stage.checks.flatMap((it) => findings.get(it) ?? []);
  const checkLogs = examiner.logsOf([...findings.keys()].map(({ check }) => check.probe));
  const stages = plan.stages.map((stage) => stageResult(stage, findingsOf(stage)));

  const complaints: Complaint[] = [];
  const remarks: string[] = [];
  for (const stage of plan.stages) {
    const complaint = await complain(stage, findingsOf(stage), examiner);
    if (complaint) complaints.push(complaint);
    remarks.push(...((await stage.remarks?.(examiner)) ?? []));
  }
  const failures = await distinctFailures(complaints);
  const showsOwnLogs = failures.some((failure) => failure.logs.length > 0);

  const result = {
    ...plan.empty,
    score: sum(stages.map((stage) => stage.score)),
    stages,
    failures,
    counterexample: complaints.findLast((it) => it.counterexample)?.counterexample ?? null,
    mistake: complaints.find((it) => it.mistake)?.mistake ?? null,
    wrongAnswers: complaints.findLast((it) => it.wrongAnswers)?.wrongAnswers ?? null,
    notes: [
      ...misspeltExports(plan, submission),
      ...[...findings.values()].flatMap((it) => it.notes ?? []),
      ...remarks,
    ],
    logs: logLines([...(loadLog ? [loadLog] : []), ...(showsOwnLogs ? [] : checkLogs)]),
    writing: submission.writing,
    fingerprints: (await plan.suite.fingerprints?.(examiner)) ?? {},
  };
  const repair = await plan.suite.repair?.(examiner);
  const toMend = [...findings.values()].find((it) => it.nextStep)?.nextStep;
  return { ...result, nextStep: repair ?? nextStep(plan, result, toMend) };
}

function stageResult(
  { id, title, checks: planned }: PlannedStage,
  findings: Finding[],
): StageResult {
  const scores = wholeScores(
    findings.map(({ outcome, share = 0 }, i) => {
      const hasPassed = outcome === "pass";
      return { points: planned[i].points, share: hasPassed ? 1 : share, hasPassed };
    }),
  );
  const checks = planned.map(({ check, hidden, points }, i): CheckResult => {
    const [{ id, title }, { outcome }] = [check, findings[i]];
    const message = messageOf(findings[i]);
    return { id, title, hidden, outcome, score: scores[i], maxScore: points, message };
  });
  const all = (outcome: string): boolean => checks.every((check) => check.outcome === outcome);
  let state: StageResult["state"] = "unfinished";
  if (all("pass")) state = "passed";
  else if (all("not-started")) state = "not-started";
  else if (all("not-run")) state = "not-run";
  else if (findings.some((finding) => finding.explanation)) state = "failed";
  const maxScore = sum(checks.map((check) => check.maxScore));
  return { id, title, state, score: sum(scores), maxScore, checks };
}

function messageOf(finding: Finding): string {
  const { explanation, waiting = "" } = finding;
  return explanation ? [callOf(finding), explanation.summary].filter(Boolean).join(": ") : waiting;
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
