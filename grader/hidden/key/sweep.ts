// The key's patterns as cases, each under a seeded renaming of its own.

import { fieldsFrom, type Example } from "../../../tests/support/examples";
import type { Key, PairTable } from "./key";
import { Pairs } from "./pairs";
import { PAIR_WIDTH, patternOf, renamed, WORD_LENGTH } from "./patterns";

export interface Sweep {
  key: Key;
  /** The cases of each group. Together they are every pattern, once. */
  groups: Pairs[];
  /** The pairs of the handout. */
  examples: Pairs;
  /** Simplest first, in upper case. Then the same in lower case, for a fault that shows only there. */
  realPairs(): Pairs[];
}

export function makeSweep(key: Key, seed: number): Sweep {
  let real: Pairs[] | undefined;
  return {
    key,
    groups: key.groups.map((table, i) => new Pairs(key, table, renamed(table.pairs, seed + i))),
    examples: new Pairs(key, key.examples),
    realPairs: () =>
      (real ??= [
        ...key.realPairs.map((table) => new Pairs(key, table)),
        ...key.realPairs.map((table) => new Pairs(key, table, table.pairs.toLowerCase())),
      ]),
  };
}

/** A five-letter pattern as one number: a digit for each letter after the first. */
function numberOf(patterns: string, start = 0): number {
  let number = 0;
  for (let i = 1; i < PAIR_WIDTH - 1; i++) {
    if (i !== WORD_LENGTH) number = 10 * number + (patterns.charCodeAt(start + i) & 31) - 1;
  }
  return number;
}

const numbersByTable = new WeakMap<PairTable, Int32Array>();

function numbersOf(table: PairTable): Int32Array {
  let numbers = numbersByTable.get(table);
  if (!numbers) {
    numbers = new Int32Array(table.pairs.length / PAIR_WIDTH);
    for (let i = 0; i < numbers.length; i++) numbers[i] = numberOf(table.pairs, i * PAIR_WIDTH);
    numbersByTable.set(table, numbers);
  }
  return numbers;
}

/** The right answers for any five-letter pair, and its pattern's place among all the groups. */
export function exampleFor({ key, groups }: Sweep, input: string): Example & { place: number } {
  const number = numberOf(patternOf(input));
  let before = 0;
  for (const [group, table] of key.groups.entries()) {
    const index = numbersOf(table).indexOf(number);
    const found = index >= 0 && groups[group].at(index);
    if (found)
      return { ...found, input, fields: fieldsFrom(input, found.marks), place: before + index };
    before += groups[group].length;
  }
  throw new Error(`the key has no pattern for ${input}`);
}

const SAMPLE_OF_GROUP = 25;
const samples = new WeakMap<Sweep, Example[]>();

/** A few pairs from each group. */
export function sample(sweep: Sweep): Example[] {
  const spread = (cases: Pairs): Example[] =>
    Array.from(
      { length: SAMPLE_OF_GROUP },
      (_, i) => cases.at(Math.floor((i * cases.length) / SAMPLE_OF_GROUP)) as Example,
    );
  const pairs = samples.get(sweep) ?? sweep.groups.flatMap(spread);
  samples.set(sweep, pairs);
  return pairs;
}
