// Stage 4 accepts any wording, and explains what is missing.

import { expect, test } from "vitest";
import { edited, failedIds, finished, gradeText } from "../wordle/submissions";

const WIN = "`You won! Tries used: ${tries}.`";

test.each([
  [
    "numbers in words",
    WIN,
    '`Solved on your ${["first", "second", "third", "fourth", "fifth", "sixth"][tries - 1]} go`',
  ],
  ["the secret after a win", WIN, "`${guess} it is: ${tries}/6`"],
  [
    "a prompt before each read",
    "const line =",
    "this.terminal.say(`Guess ${tries + 1} of 6:`); const line =",
  ],
  [
    "a farewell",
    "if (line === null) {",
    'if (line === null) { this.terminal.say("Bye! It was " + this.wordle.reveal());',
  ],
  ["the secret in lower case", "${this.wordle.reveal()}", "${this.wordle.reveal().toLowerCase()}"],
  ["a win found without isWin", "hint.isWin()", "isCorrectGuess(guess, this.wordle.reveal())"],
  [
    "a logged hint",
    "return new Hint(guess, this.secret);",
    "const hint = new Hint(guess, this.secret); console.log(hint.marks()); return hint;",
  ],
  [
    "an extension of Array",
    "return words[Math",
    "Array.prototype.item = function (i) { return this[i]; }; words.item(0); return words[Math",
  ],
])("a game with %s passes", async (_, before, after) => {
  expect(failedIds(await gradeText(edited(finished(), before, after)))).toEqual([]);
});

test.each([
  ["random()", "Math.random()", "never calls random()"],
  [
    "return words[Math.floor(random() * words.length)]",
    "return words.splice(random() * words.length, 1)[0]",
    "changes the list",
  ],
  [
    "new Hint(guess, this.secret)",
    "new Hint(this.secret, guess)",
    'gives new Hint("SPEED", "GEESE")',
  ],
  ['"Use only the letters A to Z."', "`A guess has 5 letters.`", "the same message"],
  ["this.terminal.say(problem);", "console.log(problem);", 'does not say what is wrong with "CAT"'],
  ["this.terminal.say(problem);", "this.terminal.say(problem); tries++;", "number of tries was 2"],
  ["tries < MAX_TRIES", "tries <= MAX_TRIES", "reads another line after six tries"],
  [
    "let tries = 0;",
    "let tries = 0; this.terminal.say(this.wordle.reveal());",
    "says the secret while",
  ],
  ["if (line === null) {", "if (line === null) { continue;", "after read() gave null"],
  ["${tries}.`);", "${tries}.`); break;", "also says its message for a loss"],
  ["this.secret = pick", "const secret = pick", "never sets this.secret"],
  ["hint.isWin()", 'hint.notInPuzzle === ""', "stops before"],
])("%s changed to %s is explained", async (before, after, message) => {
  const text =
    before === "random()"
      ? edited(finished(), "(random() *", `(${after} *`)
      : edited(finished(), before, after);
  expect((await gradeText(text)).failures).toMatchObject([
    { stage: "4", summary: expect.stringContaining(message) },
  ]);
});
