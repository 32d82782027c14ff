import { join } from "node:path";
import { ROOT, writeWhole } from "../core/files";
import { handoutFor } from "../release/handout";
import { makeStarter } from "../release/make-starter";
import { readSettings } from "../core/settings";
import { parseFlags, type Io } from "../cli/command";

export const help = `
Usage: starter [--print]

Writes starter/Wordle.ts anew from solution/Wordle.ts, and the points in
ASSIGNMENT.md from the settings. With --print, it only shows the starter.`;

export async function run(args: string[], io: Io): Promise<number> {
  const { values } = parseFlags(args, { print: { type: "boolean" } });
  if (values.print) {
    io.out(makeStarter());
    return 0;
  }
  writeWhole(join(ROOT, "starter", "Wordle.ts"), makeStarter());
  // The deadline goes only into a release, so that this copy serves every term.
  writeWhole(join(ROOT, "ASSIGNMENT.md"), handoutFor({ ...readSettings(), course: {} }));
  return 0;
}
