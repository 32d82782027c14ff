import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseFlags, type Io } from "../../cli/command";
import * as wholeClass from "../../commands/class";
import * as quiz from "../../commands/quiz";
import { InputError } from "../../core/errors";
import { writeWhole } from "../../core/files";
import { readSettings } from "../../core/settings";
import type { KitAssignment } from "../../release/kit-assignment";
import { DEMO_SETTINGS, demoTerm, QUIZ_POINTS } from "../demo-term";

export const help = `
Usage: demo:class [--out DIR]

Makes a synthetic class of 40 in DIR, which is demo-class/ unless given, and
grades it. It has late work, held grades, a quiz, markers' pages and copies.`;

const SIGN = "SYNTHETIC.txt";

export async function run(args: string[], io: Io, wordle: KitAssignment): Promise<number> {
  const { out } = parseFlags(args, { out: { type: "string", default: "demo-class" } }).values;
  if (existsSync(out) && readdirSync(out).length > 0 && !existsSync(join(out, SIGN))) {
    throw new InputError(
      `${out} was not written by demo:class, and is not empty. Choose another --out.`,
    );
  }
  const { seed, points } = readSettings(wordle.settings);
  const { files, filled } = demoTerm();
  files.set(
    "settings.json",
    JSON.stringify(
      {
        format: 1,
        seed,
        points,
        ...DEMO_SETTINGS,
        byHand: { ...DEMO_SETTINGS.byHand, quiz: QUIZ_POINTS },
      },
      null,
      2,
    ),
  );
  writeWhole(join(out, SIGN), "Every student in this folder is made up.\n");
  for (const [path, content] of files) writeWhole(join(out, path), content);

  // Filled sheets must lie outside the folder of the grades.
  const sheets = mkdtempSync(join(tmpdir(), "demo-marks-"));
  writeWhole(join(sheets, "all.csv"), filled);
  const flags = ["--roster", join(out, "roster.csv"), "--config", join(out, "settings.json")];
  const grade = (own: Io): Promise<number> =>
    wholeClass.run(
      [join(out, "submissions"), "--out", out, "--marks", sheets, ...flags],
      own,
      wordle,
    );
  try {
    await grade({ ...io, out: () => undefined });
    await quiz.run([out], io, wordle);
    // The markers' pages now get the quiz's key.
    return await grade(io);
  } finally {
    rmSync(sheets, { recursive: true });
  }
}
