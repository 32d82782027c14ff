import { join } from "node:path";
import { parseFlags, SWITCH, type Io } from "../cli/command";
import { readText, ROOT, writeWhole } from "../core/files";
import { readSettings } from "../core/settings";
import { handoutFor } from "../release/handout";
import type { KitAssignment } from "../release/kit-assignment";
import { makeStarter } from "../release/make-starter";

export const help = ({ file, handout }: KitAssignment): string => `
Usage: starter [--print]

Writes ${file} anew from the solution, and the points in
${handout} from the settings. With --print, it only shows the starter.`;

export async function run(args: string[], io: Io, assignment: KitAssignment): Promise<number> {
  const { values } = parseFlags(args, { print: SWITCH });
  const starter = makeStarter(readText(assignment.solution));
  // An assignment in a folder keeps no copy, which could grow stale.
  if (values.print || assignment.release.own) {
    io.out(starter);
    return 0;
  }
  writeWhole(join(ROOT, assignment.file), starter);
  // The deadline goes only into a release, so that this copy serves every term.
  const settings = { ...readSettings(assignment.settings), course: {} };
  writeWhole(join(ROOT, assignment.handout), await handoutFor(assignment, settings));
  return 0;
}
