// Wordle. This is the only file that you edit, and the only one that is graded.
// ASSIGNMENT.md takes you through it, stage by stage. Run `npm test` often.
//
// Everything here takes the guess first and the secret second.

export const WORD_LENGTH = 5;
export const MAX_TRIES = 6;

/** Stands in for code that you have not written yet. Leave this line alone. */
export const TODO = "<TODO>" as never;

/**
 * Stage 1. Is the guess the secret? Upper and lower case count as the same.
 *
 *   isCorrectGuess("crane", "CRANE") gives true
 *   isCorrectGuess("crate", "crane") gives false
 */
export function isCorrectGuess(guess: string, secret: string): boolean {
  return TODO;
}

/**
 * Stage 2. How many letters of the guess are in the right place?
 * From here to stage 3d, both words come in one case and have one length.
 * In stages 2 and 3a you may count on five letters, but not after that.
 *
 *   countGreens("skate", "score") gives 2, for the s and the e
 */
export function countGreens(guess: string, secret: string): number {
  return TODO;
}

/**
 * Stage 3a. A first try at scoring, with one mark for each letter of the guess:
 *   G  if the letter is in the right place,
 *   Y  if not, but it is anywhere in the secret,
 *   -  otherwise.
 * This rule is wrong on purpose, and the checks expect its wrong answers.
 *
 *   naiveMarks("scoop", "poofs") gives "Y-GYY"
 */
export function naiveMarks(guess: string, secret: string): string {
  return TODO;
}

// MY DIAGNOSIS of why naiveMarks is wrong about GEESE against SPEED:
// (Write a sentence or two in your own words here.)

/**
 * Stage 3b. Which letters of the secret do the greens claim? Gives one boolean
 * for each letter of the secret: true if the guess has it in that same place.
 *
 *   claimGreens("GEESE", "SPEED") gives [false, false, true, false, false]
 */
export function claimGreens(guess: string, secret: string): boolean[] {
  return TODO;
}

/** The feedback for one guess. */
export class Hint {
  readonly correctlyPlaced: string;
  readonly incorrectlyPlaced: string;
  readonly notInPuzzle: string;

  /**
   * Stages 3b and 3c. Works out the three strings.
   *
   * The rule: each letter of the secret can be claimed once. Greens claim
   * first. Then, from left to right, each other letter of the guess claims one
   * unclaimed copy and is yellow, or finds none and is grey.
   *
   *   correctlyPlaced    The green letters in place, "-" elsewhere.
   *                      As long as the secret.
   *   incorrectlyPlaced  The yellow letters at their place in the guess,
   *                      "-" elsewhere. As long as the secret.
   *   notInPuzzle        Every grey letter in the order of the guess, repeats
   *                      kept, with no "-". A surplus copy goes here, even
   *                      though its letter is in the secret.
   *
   *   guess    secret   correctlyPlaced  incorrectlyPlaced  notInPuzzle
   *   "skate"  "score"  "s---e"          "-----"            "kat"
   *   "scoop"  "poofs"  "--o--"          "s--op"            "c"
   *
   * - Both words have one length, which need not be five.
   * - Both words come in one case, upper or lower. Letters come back in it.
   * - A Hint keeps nothing about the secret beyond the three strings. Do not
   *   store the secret, or which of its letters are claimed, in a field: not
   *   in a static one either, nor in a function that a field holds.
   * - Making one Hint does not change another.
   * - You owe a comment at the top of the constructor. It says how you build
   *   the strings (concatenation, an array and join, ...) and why.
   */
  constructor(guess: string, secretWord: string) {
    // HOW I BUILD THE STRINGS, AND WHY:
    // (Write a sentence or two in your own words here.)

    // Stage 3b is pass one, the greens.
    this.correctlyPlaced = TODO;

    // Stage 3c is pass two, the yellows and the greys.
    this.incorrectlyPlaced = TODO;
    this.notInPuzzle = TODO;
  }

  /** Given; leave it as it is. True when every letter is green. */
  isWin(): boolean {
    return !this.correctlyPlaced.includes("-");
  }

  /** Given; leave it as it is. One mark for each letter, such as "Y-GYY". */
  marks(): string {
    let result = "";
    for (let i = 0; i < this.correctlyPlaced.length; i++) {
      if (this.correctlyPlaced[i] !== "-") {
        result += "G";
      } else if (this.incorrectlyPlaced[i] !== "-") {
        result += "Y";
      } else {
        result += "-";
      }
    }
    return result;
  }
}

export interface TrickyPair {
  guess: string;
  secret: string;
  marks: string;
}

/**
 * Stage 3d. Try to break it: your own pairs, each with its right marks.
 * We hold a collection of wrong scorers. The more of them get at least one of
 * your pairs wrong, the more points you earn.
 *
 * - Each word is five letters, and need not be a real word.
 * - A row with wrong marks does not count, nor does a pair from ASSIGNMENT.md.
 * - The first 40 rows are read. A row looks like this:
 *
 *   { guess: "GEESE", secret: "SPEED", marks: "-YGY-" },
 */
export const trickyPairs: TrickyPair[] = [
  // Your rows go here, one on each line.
];

/**
 * Stage 4. What is wrong with this guess, which is already in upper case?
 * Gives "" for five letters from A to Z. Otherwise it gives a message in your
 * own words: one for a wrong length, and a different one for a non-letter.
 *
 *   findProblem("CRANE") gives ""
 */
export function findProblem(guess: string): string {
  return TODO;
}

/**
 * Stage 4. Turns text with one word on each line into a list, in the same
 * order. Each line is trimmed and put in upper case. A line that is then not
 * five letters from A to Z is left out. You may keep a repeated word, or not.
 *
 *   parseWords("crane\n Speed \n\ncat\n") gives ["CRANE", "SPEED"]
 */
export function parseWords(text: string): string[] {
  return TODO;
}

/**
 * Stage 4. Picks a word. Call random() once: it gives a number from 0 up to,
 * but never, 1. The words share that range equally, in the order of the list.
 * The list has at least one word, and is left as it was.
 *
 *   pickSecret(["CRANE", "SPEED"], () => 0.49) gives "CRANE"
 *   pickSecret(["CRANE", "SPEED"], () => 0.5) gives "SPEED"
 */
export function pickSecret(words: string[], random: () => number): string {
  return TODO;
}

/** One puzzle. It picks a secret, and keeps it. */
export class Wordle {
  private readonly secret: string;

  /** Stage 4. Picks the secret from the words, with pickSecret. */
  constructor(words: string[], random: () => number) {
    this.secret = TODO;
  }

  /** Stage 4. Gives a new Hint for this guess against the secret. */
  hintFor(guess: string): Hint {
    return TODO;
  }

  /** Given; leave it as it is. The secret, for the end of a lost game. */
  reveal(): string {
    return this.secret;
  }
}

/** How the game talks to the player. `npm run play` passes one in. */
export interface Terminal {
  /** Waits for the player's next line. Gives null when the input has ended. */
  read(): string | null;
  /** Prints a message. */
  say(message: string): void;
  /** Draws a guess in coloured tiles. */
  show(guess: string, hint: Hint): void;
}

/** One game, from the first guess to the last. */
export class WordleGame {
  private readonly wordle: Wordle;
  private readonly terminal: Terminal;

  /** Given; leave it as it is. */
  constructor(wordle: Wordle, terminal: Terminal) {
    this.wordle = wordle;
    this.terminal = terminal;
  }

  /**
   * Stage 4. Plays until the player wins or has used six tries. The checks
   * hear only this.terminal. The wording is yours, and you may say more.
   *
   * - Read a line, trim it and put it in upper case. That is the guess.
   * - If findProblem has a message for it, say that. This costs no try.
   * - Otherwise get its Hint from this.wordle, and show it.
   * - After showing a winning Hint, say how many tries it took, in digits or
   *   in English, and stop. Your message for a loss must not follow.
   * - After six tries with no win, say what the secret was. A loss needs
   *   closing words of its own, which follow no win and no earlier miss. A
   *   count that follows every miss, such as "0 tries left", does not do.
   * - While the game goes on, say nothing about the secret beyond the hints.
   * - When read() gives null, stop. Do not read again.
   */
  play(): void {
    this.terminal.say(TODO);
  }
}

// MY ANSWERS to the closing questions of ASSIGNMENT.md:
// (Write a sentence or two in your own words here.)
