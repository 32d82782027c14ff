// One file from the disk to its result: find it, compile it, load it in the sandbox, check it.

import { createHash } from "node:crypto";
import type { Found } from "../submission/choose-file";
import { explainLoadFault, logLines, sourceLine } from "./faults";
import type { Plan } from "./points";
import { runChecks, unrunResult } from "./run";
import { clip } from "./values";
import { messageOf } from "../core/errors";
import { decodeText } from "../core/files";
import { findSubmission } from "../submission/find";
import type { Failure, Result } from "../core/result";
import { compile } from "../submission/compile";
import { LIMITS, Sandbox } from "../sandbox/sandbox";
import { typeErrors } from "../submission/typecheck";

/** Never throws: a failure of the kit is tried once more, and then becomes a "grader-error". */
export async function grade(find: () => Found, plan: Plan, limits = LIMITS): Promise<Result> {
  const attempt = async (): Promise<Result> => gradeOnce(find(), plan, limits);
  return attempt()
    .catch(attempt)
    .catch((error) => graderError(plan, error));
}

export function gradePath(path: string, plan: Plan, limits = LIMITS): Promise<Result> {
  return grade(() => findSubmission(path, plan.suite.file), plan, limits);
}

export function graderError(plan: Plan, error: unknown): Result {
  const failure = wholeFile(`The grader failed: ${messageOf(error)}.`);
  const next = "This is our fault, not yours. Try again, and tell the staff if it happens twice.";
  return unrunResult(plan, "grader-error", failure, next);
}

function missingResult(plan: Plan, reason: string): Result {
  return unrunResult(plan, "missing", wholeFile(reason), `Save your work as ${plan.suite.file}.`);
}

async function gradeOnce(found: Found, plan: Plan, limits: typeof LIMITS): Promise<Result> {
  if (!found.bytes) return missingResult(plan, found.reason);

  const sandbox = new Sandbox(plan.suite.probeFiles, limits);
  const result = await gradeText(decodeText(found.bytes), plan, sandbox).finally(() =>
    sandbox.close(),
  );
  return {
    ...result,
    notes: [...found.notes, ...result.notes],
    fileHash: createHash("sha256").update(found.bytes).digest("hex"),
  };
}

async function gradeText(text: string, plan: Plan, sandbox: Sandbox): Promise<Result> {
  function cannotRun(summary: string, advice: string[], lineNumber?: number): Result {
    const line = sourceLine(text, lineNumber);
    const next = `Fix ${line ? `line ${line.number} of ` : ""}${plan.suite.file}, so that the checks can run.`;
    return unrunResult(plan, "graded", { ...wholeFile(summary), advice, line }, next);
  }

  const program = compile(text);
  if (!("code" in program)) return cannotRun(program.summary, [program.advice], program.line);

  const { fault, log, exports } = await sandbox.load(program);
  if (fault) {
    const { summary, advice = [] } = explainLoadFault(fault);
    return { ...cannotRun(summary, advice, fault.line), logs: logLines([log]) };
  }

  const { declared, comments } = program;
  const submission = { text, exports, declared, comments, ask: sandbox.ask.bind(sandbox) };
  const result = await runChecks(plan, submission, log);
  // Type errors are advice, and take longer to find than a right file takes to grade.
  if (result.score === result.maxScore) return result;
  return {
    ...result,
    notes: [...(result.failures.length > 0 ? program.slips : []), ...result.notes],
    typeErrors: typeErrors(text).flatMap((error) => {
      const line = sourceLine(text, error.line);
      return line ? [{ line, message: clip(error.message) }] : [];
    }),
  };
}

function wholeFile(summary: string): Failure {
  return { stage: null, summary, advice: [], logs: [] };
}
