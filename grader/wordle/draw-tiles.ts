import type { Comparison } from "../core/result";
import type { DrawnRow } from "../engine/assignment";

const COLOURS = new Map([
  ["G", "green"],
  ["Y", "yellow"],
  ["-", "grey"],
] as const);

/** Letter by letter, under the two words. Marks get their colours. */
export function drawTiles({ label, expected, actual, words }: Comparison): DrawnRow[] | null {
  if (!words) return null;
  const areMarks =
    label === "marks" && actual.length === expected.length && /^[GY-]+$/.test(expected + actual);
  const row = (name: string, letters: string, isColoured = false): DrawnRow => ({
    label: name,
    cells: [...letters].map((text) => ({
      text,
      colour: isColoured ? COLOURS.get(text as "G") : undefined,
    })),
  });
  return [
    row("secret", words.secret),
    row("guess", words.guess),
    row("expected", expected, areMarks),
    row("yours", actual, areMarks),
  ];
}
