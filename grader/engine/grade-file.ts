// One file from its bytes to its result: compile it, load it in the sandbox, check it. This is the
// only code that reads a student's text, and it runs in a worker.

import { decodeText, readText } from "../core/files";
import type { Result } from "../core/result";
import { Interrupted } from "../sandbox/process";
import { LIMITS, Sandbox, type Protection } from "../sandbox/sandbox";
import { commentsIn } from "../submission/comments";
import { compile, TOO_MUCH, type Program, type Unreadable } from "../submission/compile";
import { withCauses } from "./causes";
import { explainLoadFault, logLines, sourceLine } from "../advice/crashes";
import type { Plan } from "./plan";
import { runChecks, unrunResult } from "./run";
import { wholeFile } from "./unrun";
import { writingIn } from "./writing";

/** The worker's own CPU time for each step. The student's code has its limits in the sandbox. */
const STEP_MS = { compile: 5000, judge: 60_000, typeCheck: 10_000 };

/** After a pause that broke into a call, all starts again, with more wall-clock time for a call. */
const LEAST_TIMEOUT_MS = [0, 6000, 24_000];

const TYPES_SKIPPED = "The search for type errors was skipped: this file is too much for it.";

/**
 * Limits the step that follows. If that step passes a limit of time, memory or stack, the worker
 * ends, and `fallback` is the result. Without one, the grader has failed.
 */
export type Guard = (cpuMs: number, fallback: Result | null) => Promise<void>;

export interface Conditions extends Protection {
  guard: Guard;
}

export async function gradeFile(
  bytes: Buffer,
  plan: Plan,
  conditions: Conditions,
): Promise<Result> {
  const { guard } = conditions;
  // Started at once, so that its process boots while the file is being compiled.
  const sandbox = new Sandbox(plan.suite.probeFiles, conditions);
  try {
    await guard(STEP_MS.compile, cannotRun(plan, "", TOO_MUCH));
    const text = decodeText(bytes);
    await guard(STEP_MS.compile, cannotRun(plan, text, TOO_MUCH));
    const program = compile(text);
    if (!("code" in program)) return cannotRun(plan, text, program);

    await guard(STEP_MS.judge, null);
    const result = {
      ...(await checkUndisturbed(program, plan, sandbox)),
      codeHash: program.codeHash,
    };
    await refuseFaultyProbes(result, plan, conditions);
    // Type errors are advice, and take longer to find than a right file takes to grade.
    if (result.score === result.maxScore && result.notes.length === 0) return result;
    await guard(STEP_MS.typeCheck, { ...result, notes: [...result.notes, TYPES_SKIPPED] });
    return withCauses(result, plan, text);
  } finally {
    await sandbox.close();
  }
}

async function checkUndisturbed(program: Program, plan: Plan, first: Sandbox): Promise<Result> {
  for (const leastTimeoutMs of LEAST_TIMEOUT_MS) {
    const limits = { ...(first.protection.limits ?? LIMITS), leastTimeoutMs };
    const sandbox =
      leastTimeoutMs === 0
        ? first
        : new Sandbox(plan.suite.probeFiles, { ...first.protection, limits });
    try {
      return await check(program, plan, sandbox);
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
    } finally {
      await sandbox.close();
    }
  }
  throw new Error("the machine was too busy to run the checks");
}

async function check(program: Program, plan: Plan, sandbox: Sandbox): Promise<Result> {
  const { text, declared, lineAt } = program;
  const { fault, log, exports } = await sandbox.load(program);
  if (fault) {
    const { summary, advice = [] } = explainLoadFault(fault, plan.assignment);
    const result = cannotRun(plan, text, { summary, advice, line: fault.line });
    return { ...result, logs: logLines([log]) };
  }
  const { code } = commentsIn(text, false);
  const writing = writingIn(text, plan.assignment);
  return runChecks(
    plan,
    { text, code, lineAt, exports, declared, writing, ask: sandbox.ask.bind(sandbox) },
    log,
  );
}

function cannotRun(
  plan: Plan,
  text: string,
  { summary, advice, line: number }: Unreadable,
): Result {
  const line = sourceLine(text, number);
  const where = `${plan.assignment.file}${line ? `, starting from line ${line.number}` : ""}`;
  const failure = { ...wholeFile(summary), advice, line };
  const result = unrunResult(plan, failure, `Fix ${where}, so that the checks can run.`);
  return { ...result, writing: writingIn(text, plan.assignment, true) };
}

const solutionResults = new WeakMap<Plan, Result>();

/** What throws on the solution too is not the student's fault. A release has been tried already. */
async function refuseFaultyProbes(
  result: Result,
  plan: Plan,
  protection: Protection,
): Promise<void> {
  const thrownIn = ({ stages }: Result): Result["stages"][number]["checks"] =>
    stages.flatMap(({ checks }) => checks).filter(({ outcome }) => outcome === "threw");
  const ids = thrownIn(result).map(({ id }) => id);
  const { solution } = plan.assignment;
  if (ids.length === 0 || !solution) return;

  let onSolution = solutionResults.get(plan);
  if (!onSolution) {
    const program = compile(readText(solution));
    if (!("code" in program)) throw new Error(`the solution does not compile. ${program.summary}`);
    const sandbox = new Sandbox(plan.suite.probeFiles, protection);
    solutionResults.set(plan, (onSolution = await checkUndisturbed(program, plan, sandbox)));
  }
  const faulty = thrownIn(onSolution).find(({ id }) => ids.includes(id));
  if (faulty)
    throw new Error(`the check ${faulty.id} throws on the solution too. ${faulty.message}`);
}
