// Runs the solution and the known mistakes. This file never leaves the kit.

import { join } from "node:path";
import { Hint, naiveMarks } from "../../../solution/Wordle";
import { EXAMPLES, fieldsFrom, type Example } from "../../../tests/support/examples";
import { fieldsOf, marksOf } from "../../../tests/support/judges/scorer";
import type { Marked } from "../../../tests/support/judges/table";
import { readText, ROOT } from "../../core/files";
import { pack } from "../../core/packed";
import { MISTAKES, type Fields, type KnownMistake } from "../mistakes";
import { groupOf, GROUPS, repeatsIn } from "./groups";
import type { Key, KeyMistake, PairTable } from "./key";
import { KINDS, kindsOf } from "./kinds";
import { allPatterns, patternOf, seededRandom, WORD_LENGTH } from "./patterns";
import { Signature } from "./signature";

type Solved = Example & Marked;

export function buildKey(sources: string): Key {
  // Half of the patterns are asked in upper case. Which half is fixed, whatever the seed.
  const coin = seededRandom(1);
  const patterns = allPatterns(WORD_LENGTH).map((pattern) =>
    solve(coin(2) ? pattern.toUpperCase() : pattern),
  );
  const groups: Solved[][] = GROUPS.map(() => []);
  for (const pattern of simplestFirst(patterns).flat()) groups[groupOf(pattern)].push(pattern);

  const allMarks = [...new Set(patterns.flatMap(({ marks, naive }) => [marks, naive]))];
  const indexOf = new Map(allMarks.map((marks, index) => [marks, index]));
  const tableOf = (pairs: Solved[]): PairTable => ({
    pairs: pack(pairs.map(({ input }) => input)),
    marks: Buffer.from(pairs.map(({ marks }) => indexOf.get(marks) ?? 0)).toString("base64"),
    naive: Buffer.from(pairs.map(({ naive }) => indexOf.get(naive) ?? 0)).toString("base64"),
  });

  const examples = EXAMPLES.map(({ input }) => solve(input));
  const sweep = [...groups.flat(), ...examples];
  const kinds = new Map(sweep.map((pair) => [pair, kindsOf(pair)]));
  const bits = [...kinds.values()];
  const allKinds = new Map([...new Set(bits)].map((each, index) => [each, index]));
  function withKinds(pairs: Solved[]): PairTable {
    const indexes = pairs.map((pair) => allKinds.get(kinds.get(pair) ?? 0) ?? 0);
    const bytes = Buffer.from(indexes.flatMap((index) => [index >> 8, index & 255]));
    return { ...tableOf(pairs), kinds: bytes.toString("base64") };
  }

  const mistakes = MISTAKES.map((mistake) => answersOf(mistake, sweep, bits));
  for (const { id, signature } of mistakes) {
    const first = mistakes.find((other) => other.signature === signature);
    if (first?.id !== id)
      throw new Error(
        `The mistakes ${first?.id} and ${id} give the same answers. Keep one record.`,
      );
  }
  return {
    sources,
    allMarks,
    allKinds: [...allKinds.keys()],
    kindCounts: KINDS.map((_, kind) => bits.filter((each) => each & (1 << kind)).length),
    groups: groups.map(withKinds),
    examples: withKinds(examples),
    realPairs: simplestFirst(realPairs().map(solve)).map(tableOf),
    otherLengths: otherLengths()
      .map(solve)
      .map(({ input, marks, naive, fields }) => ({ input, marks, naive, fields })),
    mistakes,
  };
}

function solve(input: string): Solved {
  const [guess, secret] = input.split("/");
  const hint = new Hint(guess, secret);
  const fields = [hint.correctlyPlaced, hint.incorrectlyPlaced, hint.notInPuzzle].join("|");
  const marks = hint.marks();
  if (fields !== fieldsFrom(guess, marks))
    throw new Error(`The solution's strings and marks disagree on ${input}.`);
  return { input, guess, secret, fields, marks, naive: naiveMarks(guess, secret) };
}

/** In lists by the number of repeated letters, and within each by the number of lit tiles. */
function simplestFirst(pairs: Solved[]): Solved[][] {
  const lists: Solved[][][] = [];
  for (const pair of pairs) {
    const byLit = (lists[repeatsIn(pair.guess) + repeatsIn(pair.secret)] ??= []);
    (byLit[pair.naive.replaceAll("-", "").length] ??= []).push(pair);
  }
  return lists.map((byLit) => byLit.flat()).filter((list) => list.length > 0);
}

function answersOf(
  { score, aboutCase, isOnlyNamed, ...mistake }: KnownMistake,
  sweep: Solved[],
  kinds: number[],
): KeyMistake {
  const signature = new Signature();
  const exposedBy = Buffer.alloc(Math.ceil(sweep.length / 8));
  let isEverWrong = false;
  for (const [index, { input, guess, secret, marks, fields }] of sweep.entries()) {
    const given = score(guess, secret, fieldsOf(fields) as Fields);
    if (given === marks) continue;
    const answer = typeof given === "string" ? fieldsFrom(guess, given) : given.join("|");
    if (answer.toUpperCase() === fields.toUpperCase()) continue;
    isEverWrong = true;
    signature.add(index, input, answer);
    const givenMarks = typeof given === "string" ? given : marksOf(given, WORD_LENGTH);
    if (givenMarks !== marks) exposedBy[index >> 3] |= 1 << (index & 7);
  }
  if (!isEverWrong) throw new Error(`The mistake ${mistake.id} is right on every pair.`);
  const counts = !aboutCase && !isOnlyNamed && exposedBy.some((byte) => byte > 0);
  const isExposed = (index: number): boolean => (exposedBy[index >> 3] & (1 << (index & 7))) !== 0;
  return {
    ...mistake,
    signature: signature.digest(),
    exposedBy: counts ? exposedBy.toString("base64") : null,
    exposingKinds: kinds.reduce((all, bits, index) => (isExposed(index) ? all : all & ~bits), -1),
  };
}

/** The commonest words that make each pattern. */
function realPairs(): string[] {
  const lists = ["starter/words.txt", "grader/hidden/rarer-words.txt"];
  const words = lists.flatMap(
    (file) =>
      readText(join(ROOT, file))
        .toUpperCase()
        .match(/\b[A-Z]{5}\b/g) ?? [],
  );
  const shapes = words.map(patternOf);
  const byPattern = new Map<string, Map<number, string>>(shapes.map((shape) => [shape, new Map()]));
  function offer(g: number, s: number): void {
    // With the guess's own shape, this number decides the pattern, and is quicker to find.
    let code = 0;
    for (const letter of words[s]) {
      const inGuess = words[g].indexOf(letter);
      code = code * 10 + (inGuess >= 0 ? inGuess : WORD_LENGTH + words[s].indexOf(letter));
    }
    const known = byPattern.get(shapes[g]);
    if (known && !known.has(code)) known.set(code, `${words[g]}/${words[s]}`);
  }
  for (let newest = 0; newest < words.length; newest++) {
    for (let other = 0; other <= newest; other++) {
      offer(newest, other);
      offer(other, newest);
    }
  }
  return [...byPattern.values()].flatMap((known) => [...known.values()]);
}

function otherLengths(): string[] {
  const random = seededRandom(2);
  const word = (length: number): string =>
    Array.from({ length }, () => "aelrst"[random(6)]).join("");
  const longer = [6, 7, 8, 12].flatMap((length) =>
    Array.from({ length: 100 }, () => `${word(length)}/${word(length)}`),
  );
  return ["planet/plates", "tea/eat", ...[1, 2, 3].flatMap(allPatterns), ...longer];
}
