// The two passes, step by step, for a lecture.

import { claimedLetters } from "../../starter/given/explorer";
import { Hint } from "../Wordle";

export function trace(guess: string, secret: string): string {
  const marks = new Hint(guess, secret).marks();
  const upTo = (end: number): string => marks.replace(/[Y-]/g, (mark, i) => (i < end ? mark : "?"));
  const row = (step: string, end: number): string =>
    `  ${step.padEnd(38)}${upTo(end)}   claimed ${claimedLetters([guess, secret], upTo(end))}\n`;

  let rows = row("Pass one: the greens claim.", 0);
  for (let i = 0; i < guess.length; i++) {
    if (marks[i] === "G") continue;
    const outcome = marks[i] === "Y" ? "claims a copy" : "finds no free copy";
    rows += row(`Letter ${i + 1}, ${guess[i]}, ${outcome}.`, i + 1);
  }
  return `${rows}\n`;
}
