import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../grader/core/errors";
import { withTimeLimit } from "../../grader/core/time-limit";
import { isPlaceholder } from "../../tests/judges/values";
import type * as Module from "../Wordle";

export type Code = typeof Module;

export const WELCOME =
  "Guess the five-letter word. G: right place. Y: elsewhere. -: no copy left.\n";

/** For code that waits for no one, so that an endless loop is an error and not a silence. */
export function promptly<T>(work: () => T): T {
  const answer = withTimeLimit(5000, work);
  if (answer === undefined) throw new Error("it did not finish within 5 seconds");
  return answer;
}

export function fiveLetters(word: string): string {
  if (!/^[a-z]{5}$/i.test(word)) throw new InputError(`"${word}" is not five letters from A to Z.`);
  return word.toUpperCase();
}

export function commonWords(code: Code): string[] {
  return code.parseWords(readFileSync(join(__dirname, "..", "words.txt"), "utf8"));
}

/** The stages that the game needs, and that still hold a TODO. */
export function missingStages(code: Code): string[] {
  const hint = new code.Hint("CRANE", "SPEED");
  const said: string[] = [];
  const wordle = new code.Wordle(["SPEED"], () => 0);
  const firstRead = new Error("the game has begun");
  function read(): never {
    throw firstRead;
  }
  try {
    new code.WordleGame(wordle, { read, say: (it) => said.push(it), show: () => undefined }).play();
  } catch (error) {
    if (error !== firstRead) throw error;
  }

  const answers = {
    "3b": [hint.correctlyPlaced],
    "3c": [hint.incorrectlyPlaced, hint.notInPuzzle],
    "4": [
      code.findProblem(""),
      code.parseWords(""),
      wordle.reveal(),
      wordle.hintFor("CRANE"),
      ...said,
    ],
  };
  return ["3b", "3c", "4"].filter((stage) => answers[stage as "4"].some(isPlaceholder));
}
