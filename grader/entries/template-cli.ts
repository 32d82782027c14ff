// The student's template, which has the public checks alone: its commands, and `npm test`.

import { gradeOne } from "../cli/grading";
import { main, realIo } from "../cli/main";
import { buildAfresh } from "../core/bundler";
import { ROOT } from "../core/files";
import type { Result } from "../core/result";
import { readSettings } from "../core/settings";
import type { Suite } from "../engine/check";
import { textReport, wantsColour } from "../report/text";
import { headline } from "../report/words";
import { findSubmission } from "../submission/find";
import { publicWordle } from "../wordle/public";
import { workerInThisProcess } from "../workers/worker";
import { shippedCommands } from "./shipped-commands";

export interface OwnWork {
  result: Result;
  /** The report with its first failure, and that report's first line. */
  screen: string;
  headline: string;
  /** The first stage that has not passed. */
  stageInHand?: string;
}

const UNDO =
  "If you have changed a file in tests/, undo that: git restore tests. Otherwise, tell the staff.";

/** Runs `suite`, which is tests/ as the student has it: one stage, or all. */
export async function checkOwnWork(
  suite: Suite,
  stage: string | undefined,
  isTerminal: boolean,
): Promise<OwnWork> {
  const given = publicWordle.suites.public;
  const settings = readSettings(publicWordle.settings);
  const [{ stages }] = await Promise.all([
    given.load(settings.seed),
    buildAfresh(suite.probeFiles),
  ]);
  const scored = stages.flatMap(({ checks }) => checks.map(({ id }) => id));
  const load = async (): Promise<Suite> => ({ ...suite, scored });
  const assignment = { ...publicWordle, suites: { public: { ...given, load } } };
  const result = await gradeOne(
    () => findSubmission(ROOT, assignment.file),
    assignment,
    { settings, suite: "public", stage },
    { ...realIo(__filename), startWorker: () => workerInThisProcess(assignment) },
  );
  const nextStep = result.status === "grader-error" ? UNDO : result.nextStep;
  const first = { ...result, nextStep, failures: result.failures.slice(0, 1) };
  const screen = textReport(first, assignment, wantsColour(process.env, isTerminal));
  const stageInHand = result.stages.find(({ state }) => state !== "passed")?.id;
  return { result, screen, headline: headline(result), stageInHand };
}

if (process.argv[1] === __filename) void main(__filename, shippedCommands, publicWordle);
