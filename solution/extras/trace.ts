// The two passes, step by step, for a lecture.

import { Hint } from "../Wordle";

export function trace(guess: string, secret: string): string {
  const marks = new Hint(guess, secret).marks();
  const upTo = (end: number): string => marks.replace(/[Y-]/g, (mark, i) => (i < end ? mark : "?"));
  const row = (step: string, end: number): string =>
    `  ${step.padEnd(38)}${upTo(end)}   claimed ${claimedLetters(guess, secret, upTo(end))}\n`;

  let rows = row("Pass one: the greens claim.", 0);
  for (let i = 0; i < guess.length; i++) {
    if (marks[i] === "G") continue;
    const outcome = marks[i] === "Y" ? "claims a copy" : "finds no free copy";
    rows += row(`Letter ${i + 1}, ${guess[i]}, ${outcome}.`, i + 1);
  }
  return `${rows}\n`;
}

/** The secret with a dot for each letter that these marks leave unclaimed. */
function claimedLetters(guess: string, secret: string, marks: string): string {
  let left = secret.replace(/./g, (letter, i) => (marks[i] === "G" ? "*" : letter));
  for (const yellow of [...guess].filter((_, i) => marks[i] === "Y"))
    left = left.replace(yellow, "*");
  return secret.replace(/./g, (letter, i) => (left[i] === "*" ? letter : "."));
}
