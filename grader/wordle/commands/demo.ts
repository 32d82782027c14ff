import { classicBug } from "../synthetic";
import { grade } from "../../engine/grade-file";
import { fullPlan } from "../full-suite";
import { textReport, wantsColour } from "../../report/text";
import { readSettings } from "../../core/settings";
import { parseFlags, warn, type Io } from "../../cli/command";

export const help = `
Usage: demo [--config FILE]

Grades an example submission that has the classic bug: a letter turns yellow
whenever it is anywhere in the secret.`;

export async function run(args: string[], io: Io): Promise<number> {
  const { values } = parseFlags(args, { config: { type: "string" } });
  const settings = readSettings(values.config);
  warn(io, "Grading a synthetic Wordle.ts that has the classic bug.");
  const result = await grade(
    () => ({ bytes: Buffer.from(classicBug()), notes: [] }),
    await fullPlan(settings),
  );
  io.out(textReport(result, wantsColour(io.env, io.outIsTerminal)));
  return result.status === "graded" ? 0 : 1;
}
