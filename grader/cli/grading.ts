// How a command gets its files graded.

import type { Result, SuiteName } from "../core/result";
import type { Settings } from "../core/settings";
import type { Assignment } from "../engine/assignment";
import { sourceOf, type Setup } from "../engine/setup";
import { graderError } from "../engine/unrun";
import type { Found } from "../submission/choose-file";
import { checksHash } from "../workers/checks-hash";
import { Grader } from "../workers/pool";
import type { Io } from "./command";

export type Checks = Pick<Setup, "settings" | "suite" | "stage">;

/** The full suite, where this copy of the grader has it. */
export function allChecks({ suites }: Assignment, settings: Settings): Checks {
  const suite: SuiteName = suites.full ? "full" : "public";
  return { settings, suite };
}

/** `noWall` says why student code will run without the wall, if it will. */
export async function setUp(
  assignment: Assignment,
  checks: Checks,
  io: Io,
): Promise<{ setup: Setup; noWall: string | null }> {
  const [search, hash] = await Promise.all([
    io.findWall(),
    checksHash(sourceOf(assignment, checks.suite), checks.suite, checks.settings),
  ]);
  const setup = { ...checks, checksHash: hash, wall: search.wall };
  return { setup, noWall: search.wall ? null : search.reason };
}

export async function gradeOne(
  find: () => Found,
  assignment: Assignment,
  checks: Checks,
  io: Io,
): Promise<Result> {
  // It takes a while to load the compiler, so it starts before all else.
  const early = [io.startWorker()];
  let found: Found;
  let setup: Setup;
  try {
    found = find();
    ({ setup } = await setUp(assignment, checks, io));
  } catch (error) {
    await early[0].close();
    return graderError({ ...checks, checksHash: "" }, error);
  }
  const grader = new Grader(setup, () => early.pop() ?? io.startWorker());
  return grader.grade(found).finally(() => grader.close());
}
