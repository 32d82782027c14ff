import { CodeError, type LocalModule } from "../../grader/cli/local-module";
import { InputError } from "../../grader/core/errors";
import { listed } from "../../grader/core/text";
import { shown, type Step } from "../../grader/trace/recorder";
import { stepTable } from "../../grader/trace/step-table";
import { EXAMPLES } from "../../tests/examples";
import { isPlaceholder, PLACEHOLDER } from "../../tests/judges/values";
import type { Hint } from "../Wordle";
import { checkGiven, type Code } from "./game";
import type { Screen } from "./terminal";
import { tiles, type Palette } from "./tiles";

type Pair = [guess: string, secret: string];

const FIELDS = ["correctlyPlaced", "incorrectlyPlaced", "notInPuzzle"] as const;

/** With no words, the worked pairs of ASSIGNMENT.md. */
export function pairsToExplore(words: string[]): Pair[] {
  if (words.length === 0) return EXAMPLES.slice(0, 6).map(({ input }) => input.split("/") as Pair);
  const [guess, secret] = words;
  if (words.length !== 2 || guess.length !== secret.length || !/^[a-z]+$/i.test(guess + secret)) {
    throw new InputError(
      "Give two words of one length, the guess first: npm run explore GEESE SPEED",
    );
  }
  if (!/^([a-z]+|[A-Z]+)$/.test(guess + secret)) {
    throw new InputError(
      "Give both words in upper case, or both in lower case, as a Hint gets them.",
    );
  }
  return [[guess, secret]];
}

/** Shows all that it can, and then throws the first fault of the code, if it had one. */
export function explore(
  own: LocalModule<Code>,
  pairs: Pair[],
  screen: Omit<Screen, "readLine">,
  showsSteps: boolean,
): void {
  const print = (...rows: string[]): void => screen.write(`${rows.join("\n")}\n\n`);
  for (const pair of pairs) {
    const steps: Step[] = [];
    const hint = attempt(own, "Hint", () => own.record(steps, () => new own.exports.Hint(...pair)));
    const naive = attempt(own, "naiveMarks", () =>
      own.withTimeout(() => own.exports.naiveMarks(...pair)),
    );

    const isBegun = steps.some(({ value }) => value !== shown(PLACEHOLDER));
    if (showsSteps && isBegun) {
      const hasRunAway = hint instanceof CodeError && hint.hasRunAway;
      print(`new Hint("${pair[0]}", "${pair[1]}"), step by step`, ...stepTable(steps, hasRunAway));
    }
    print(...sideBySide(pair, [naiveSide(naive), hintSide(hint)], screen.palette));
    if (hint instanceof CodeError) throw hint;
    if (isBegun) print(...fieldRows(hint, pair));
    if (naive instanceof CodeError) throw naive;
    checkGiven(hint, "marks");
  }
}

/** Marks can look right although a string is too long or too short. */
function fieldRows(hint: Hint, [, secret]: Pair): string[] {
  const isOffLength = (text: unknown): boolean =>
    typeof text === "string" && !isPlaceholder(text) && text.length !== secret.length;
  return [
    ...FIELDS.map((name) => `  ${name.padEnd(19)}${shown(hint[name])}`),
    ...FIELDS.slice(0, 2)
      .filter((name) => isOffLength(hint[name]))
      .map((name) => `  ${name} is not as long as the secret.`),
  ];
}

function attempt<T>(own: LocalModule<Code>, name: keyof Code, work: () => T): T | CodeError {
  try {
    own.need(name);
    return work();
  } catch (error) {
    return own.blame(error);
  }
}

/** The marks, or why there are none. */
type Side = string | { lack: string };

function naiveSide(naive: unknown): Side {
  if (naive instanceof CodeError) return { lack: "no answer" };
  if (isPlaceholder(naive)) return { lack: "needs stage 3a" };
  return typeof naive === "string" ? naive : { lack: "not a string" };
}

function hintSide(hint: Hint | CodeError): Side {
  if (hint instanceof CodeError) return { lack: "no answer" };
  const { correctlyPlaced: greens, incorrectlyPlaced: yellows } = hint;
  if (isPlaceholder(greens)) return { lack: "needs stage 3b" };
  if (isPlaceholder(yellows)) return { lack: "needs stage 3c" };
  if (typeof greens !== "string" || typeof yellows !== "string") return { lack: "not strings" };
  // As the given marks() does, so that the row follows from the fields whatever became of that.
  return [...greens]
    .map((green, i) => (green !== "-" ? "G" : yellows[i] !== "-" ? "Y" : "-"))
    .join("");
}

function sideBySide([guess, secret]: Pair, sides: Side[], palette: Palette): string[] {
  const marks = sides.map((side) =>
    typeof side === "string" ? side.slice(0, 2 * guess.length) : "",
  );
  const cells = sides.map((side, i) =>
    typeof side === "string" ? tiles(marks[i], "", "plain") : ` (${side.lack})`,
  );
  const width = Math.max(3 * guess.length, cells[0].length, 18) + 3;
  const gap = " ".repeat(width - 3 * guess.length);
  const row = (label: string, left: string, right: string): string =>
    `  ${label.padEnd(9)}${left.padEnd(width)}${right}`.trimEnd();
  const rows = [
    `${guess} against ${secret}`,
    row("", " naiveMarks", " Hint"),
    row("guess", tiles(guess, marks[0], palette) + gap, tiles(guess, marks[1], palette)),
    row("marks", cells[0], cells[1]),
  ];
  if (!marks[0] || !marks[1]) return rows;
  if (marks[0].length !== marks[1].length) return [...rows, "  They differ in length."];
  const places = [...marks[0]].flatMap((mark, i) => (mark === marks[1][i] ? [] : [i + 1]));
  return [
    ...rows,
    places.length === 0
      ? "  They agree, which does not make either one right."
      : `  They differ at letter${places.length > 1 ? "s" : ""} ${listed(places)}.`,
  ];
}
