// A worker grades one file after another, for as long as nothing goes wrong in it.

import { Worker as Thread } from "node:worker_threads";
import { InputError, messageOf } from "../core/errors";
import type { Result } from "../core/result";
import { codeOf } from "../core/scripts";
import { typescript } from "../submission/typescript";
import type { Found } from "../submission/choose-file";
import type { Assignment } from "../engine/assignment";
import { gradeFile, type Guard } from "../engine/grade-file";
import type { Plan } from "../engine/plan";
import { planFor, type Setup } from "../engine/setup";
import { missingResult } from "../engine/unrun";

export const WATCHDOG_MODULE = "grader/workers/watchdog";

export interface Request {
  setup: Setup;
  found: Found;
}

/** Any number of fallbacks, and then one of the others. */
export type Response =
  | { fallback: Result | null }
  | { result: Result }
  | { refusal: string }
  | { failure: string; isOverLimit: boolean };

/** Gives the function that answers a worker's requests, which all have one setup. */
export function responder(
  assignment: Assignment,
  guard: Guard,
): (request: Request) => Promise<Response> {
  let plan: Plan | undefined;
  return async ({ setup, found }) => {
    try {
      plan ??= await planFor(assignment, setup);
      if (!found.bytes) return { result: missingResult(plan, found.reason) };
      return { result: await gradeFile(found.bytes, plan, { guard, isolation: setup.isolation }) };
    } catch (error) {
      if (error instanceof InputError) return { refusal: error.message };
      return { failure: messageOf(error), isOverLimit: error instanceof RangeError };
    }
  };
}

/** Makes this process a worker of its parent. */
export function serve(assignment: Assignment): void {
  const send = (response: Response): Promise<unknown> =>
    new Promise((sent) => process.send?.(response, undefined, {}, sent));

  // The CPU time at which the watchdog ends this process, in ms. 0 is never.
  const deadline = new Int32Array(new SharedArrayBuffer(4));
  const watchdog = `const exports = {};\n${codeOf(WATCHDOG_MODULE)}\nexports.watch();`;
  const workerData = { deadline, parent: process.ppid };
  new Thread(`{ ${watchdog} }`, { eval: true, execArgv: [], workerData });

  const respond = responder(assignment, async (cpuMs, fallback) => {
    await send({ fallback });
    const { user, system } = process.cpuUsage();
    Atomics.store(deadline, 0, (user + system) / 1000 + cpuMs);
  });
  process.on("message", async (request: Request) => {
    const response = await respond(request);
    Atomics.store(deadline, 0, 0);
    await send(response);
  });
  // Now, while the coordinator is still getting ready.
  typescript();
}
