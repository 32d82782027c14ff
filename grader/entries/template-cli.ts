// The student's template, which has the public checks alone: its commands, and `npm test`.

import { gradeOne } from "../cli/grading";
import { main, realIo } from "../cli/main";
import { ROOT } from "../core/files";
import type { Result } from "../core/result";
import { readSettings } from "../core/settings";
import { textReport, wantsColour } from "../report/text";
import { findSubmission } from "../submission/find";
import { publicWordle } from "../wordle/public";
import { shippedCommands } from "./shipped-commands";

/** The public checks of one stage, or of all, and the screen with the first failure. */
export async function checkOwnWork(
  stage: string | undefined,
  isTerminal: boolean,
): Promise<{ result: Result; screen: string }> {
  const result = await gradeOne(
    () => findSubmission(ROOT, publicWordle.file),
    publicWordle,
    { settings: readSettings(publicWordle.settings), suite: "public", stage },
    realIo(__filename),
  );
  const first = { ...result, failures: result.failures.slice(0, 1) };
  return { result, screen: textReport(first, publicWordle, wantsColour(process.env, isTerminal)) };
}

if (process.argv[1] === __filename) void main(__filename, shippedCommands, publicWordle);
