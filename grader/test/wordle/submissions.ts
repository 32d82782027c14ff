import { gradeCommand } from "../../commands/grade";
import { edited, finished } from "../../wordle/synthetic";
import { fullPlan } from "../../wordle/full-suite";
import { readSettings } from "../../core/settings";
import { folder, run } from "../helpers";

export { classicBug, edited, finished, written } from "../../wordle/synthetic";

export const grade = gradeCommand(fullPlan);

export async function gradeAt(path, ...flags) {
  const { out, err } = await run(grade, [path, "--format", "json", ...flags]);
  if (!out) throw new Error(err);
  return JSON.parse(out);
}

export const gradeText = (text, ...flags) => gradeAt(folder({ "Wordle.ts": text }), ...flags);

export async function reportOn(text, ...flags) {
  return (await run(grade, [folder({ "Wordle.ts": text }), ...flags])).out;
}

export const scores = (result) => Object.fromEntries(result.stages.map((it) => [it.id, it.score]));
export const checksOf = (result) => result.stages.flatMap((stage) => stage.checks);
export const failedIds = (result) =>
  checksOf(result)
    .filter((it) => it.outcome !== "pass")
    .map((it) => it.id);
export const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split("\n").length;

export const FULL = Object.fromEntries(
  Object.entries(readSettings().points).map(([id, pools]) => [id, pools.public + pools.hidden]),
);

const FIRST_STATEMENT = "const used = claimGreens(guess, secretWord);";

/** The solution, with `code` run first in the Hint constructor. */
export const inConstructor = (code) =>
  edited(finished(), FIRST_STATEMENT, `${code}\n${FIRST_STATEMENT}`);

/** The solution, with another body for the Hint constructor. */
export function withConstructor(body) {
  const text = finished();
  const last = "this.notInPuzzle = greys;";
  return edited(
    text,
    text.slice(text.indexOf(FIRST_STATEMENT), text.indexOf(last) + last.length),
    body,
  );
}

/** The solution, with a Hint that takes its marks from `scorer`: source of (guess, secret) => marks. */
export const withScorer = (scorer) =>
  withConstructor(`
    const marks = [...scorer(guess, secretWord)];
    const only = (mark, gap) => marks.map((each, i) => (each === mark ? guess[i] : gap)).join("");
    this.correctlyPlaced = only("G", "-");
    this.incorrectlyPlaced = only("Y", "-");
    this.notInPuzzle = only("-", "");`) + `\nconst scorer = ${scorer};\n`;

export function withTable(rows) {
  return finished().replace(
    /(trickyPairs: TrickyPair\[\] = )\[[^]*?\n\];/,
    (_, start) => `${start}${JSON.stringify(rows)};`,
  );
}
