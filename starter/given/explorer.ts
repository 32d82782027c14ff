import { EXAMPLES } from "../../tests/examples";
import { InputError } from "../../grader/core/errors";
import { isPlaceholder } from "../../tests/judges/values";
import type { Code } from "./game";
import { tiles, type Palette } from "./tiles";

type Pair = [guess: string, secret: string];

/** With no words, the worked pairs of ASSIGNMENT.md. */
export function pairsToExplore(words: string[]): Pair[] {
  if (words.length === 0) return EXAMPLES.slice(0, 6).map(({ input }) => input.split("/") as Pair);
  const [guess, secret] = words.map((word) => word.toUpperCase());
  if (words.length !== 2 || guess.length !== secret.length || !/^[A-Z]+$/.test(guess + secret)) {
    throw new InputError(
      "Give two words of one length, the guess first: npm run explore GEESE SPEED",
    );
  }
  return [[guess, secret]];
}

/** The secret with a dot for each letter that these marks leave unclaimed. */
export function claimedLetters([guess, secret]: Pair, marks: string): string {
  let left = secret.replace(/./g, (letter, i) => (marks[i] === "G" ? "*" : letter));
  for (const yellow of [...guess].filter((_, i) => marks[i] === "Y"))
    left = left.replace(yellow, "*");
  return secret.replace(/./g, (letter, i) => (left[i] === "*" ? letter : "."));
}

export function sideBySide(
  code: Pick<Code, "naiveMarks" | "Hint">,
  pair: Pair,
  palette: Palette,
): string {
  const [guess, secret] = pair;
  const naive = String(code.naiveMarks(guess, secret));
  const hint = new code.Hint(guess, secret);
  const missing = [
    isPlaceholder(naive) ? "3a" : null,
    isPlaceholder(hint.correctlyPlaced)
      ? "3b"
      : isPlaceholder(hint.incorrectlyPlaced)
        ? "3c"
        : null,
  ];
  const marks = [naive, hint.marks()].map((each, side) => (missing[side] ? "" : each));

  const width = Math.max(3 * guess.length, 18) + 3;
  const gap = " ".repeat(width - 3 * guess.length);
  const spaced = (text: string): string => tiles(text, "", "plain");
  const row = (label: string, left: string, right: string): string =>
    `  ${label.padEnd(9)}${left.padEnd(width)}${right}`.trimEnd();
  const [naiveRow, hintRow] = marks.map((each, side) =>
    missing[side] ? ` (needs stage ${missing[side]})` : spaced(each),
  );
  const rows = [
    `${guess} against ${secret}`,
    row("", " naiveMarks", " Hint"),
    row("guess", tiles(guess, marks[0], palette) + gap, tiles(guess, marks[1], palette)),
    row("marks", naiveRow, hintRow),
  ];
  if (!missing[1]) rows.push(row("claimed", "", spaced(claimedLetters(pair, marks[1]))));
  if (!missing[0] && !missing[1]) {
    const places = [...guess].flatMap((_, i) => (marks[0][i] === marks[1][i] ? [] : [i + 1]));
    rows.push(
      places.length === 0 ? "  They agree." : `  They differ at letter ${places.join(" and ")}.`,
    );
  }
  return `${rows.join("\n")}\n\n`;
}
