import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { formatCsv } from "../../course/csv";
import { syntheticClass } from "../synthetic";
import { InputError } from "../../core/errors";
import { writeWhole } from "../../core/files";
import * as wholeClass from "../../commands/class";
import type { Assignment } from "../../engine/assignment";
import { parseFlags, type Io } from "../../cli/command";

export const help = `
Usage: demo:class [--out DIR]

Makes a synthetic class of 40 in DIR, which is demo-class/ unless given, and
grades it.`;

const SIZE = 40;
const SIGN = "SYNTHETIC.txt";

export async function run(args: string[], io: Io, wordle: Assignment): Promise<number> {
  const { out } = parseFlags(args, { out: { type: "string", default: "demo-class" } }).values;
  if (existsSync(out) && readdirSync(out).length > 0 && !existsSync(join(out, SIGN))) {
    throw new InputError(
      `${out} was not written by demo:class, and is not empty. Choose another --out.`,
    );
  }
  writeWhole(join(out, SIGN), "Every student in this folder is made up.\n");
  const students = syntheticClass(SIZE);
  // The last two hand in nothing.
  for (const { username, text } of students.slice(0, -2))
    writeWhole(join(out, "submissions", username, "Wordle.ts"), text);
  const rows = students.map(({ username }, i) => [
    username,
    `Synthetic Student ${i + 1}`,
    `${username}@example.edu`,
  ]);
  writeWhole(join(out, "roster.csv"), formatCsv([["username", "name", "email"], ...rows]));
  writeWhole(
    join(out, "adjustments.csv"),
    `username,extension,adjustment,reason\n${students[1].username},,2,Found a slip in the handout\n`,
  );

  const flags = ["roster", "adjustments"].flatMap((name) => [
    `--${name}`,
    join(out, `${name}.csv`),
  ]);
  return wholeClass.run([join(out, "submissions"), "--out", out, ...flags], io, wordle);
}
