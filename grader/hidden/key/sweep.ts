// The key's patterns as cases, each under a seeded renaming of its own.

import type { Example } from "../../../tests/examples";
import { claimsOf } from "../../../tests/judges/scorer";
import { claimGreens, hint, naiveMarks } from "../../../tests/probes";
import type { CaseList } from "../../engine/check";
import { END, pack, unpack, type Packed } from "../../core/packed";
import type { Probe } from "../../core/probe";
import type { Key, PairTable } from "./key";
import { PAIR_WIDTH, patternOf, renamed, WORD_LENGTH } from "./patterns";

const [GREEN, YELLOW, DASH, BAR, END_BYTE] = Buffer.from(`GY-|${END}`);

/** Many five-letter cases. A right submission never needs a record of any one of them. */
export class Pairs implements CaseList<Example> {
  readonly length: number;
  private readonly marks: Buffer;
  private readonly naive: Buffer;
  private readonly answers = new Map<Probe, Packed>();
  private fields?: string[];

  constructor(
    private readonly allMarks: string[],
    table: PairTable,
    readonly packedInputs: Packed,
  ) {
    this.marks = Buffer.from(table.marks, "base64");
    this.naive = Buffer.from(table.naive, "base64");
    this.length = this.marks.length;
  }

  at(index: number): Example | undefined {
    if (index >= this.length) return undefined;
    this.fields ??= unpack(this.rightAnswers(hint) ?? "") as string[];
    return {
      input: this.inputAt(index),
      marks: this.marksAt(index),
      naive: this.allMarks[this.naive[index]],
      fields: this.fields[index],
    };
  }

  inputAt(index: number): string {
    return this.packedInputs.slice(index * PAIR_WIDTH, (index + 1) * PAIR_WIDTH - 1);
  }

  marksAt(index: number): string {
    return this.allMarks[this.marks[index]];
  }

  rightAnswers(probe: Probe): Packed | undefined {
    if (!this.answers.has(probe)) {
      if (probe === naiveMarks) this.answers.set(probe, lookUpEach(this.naive, this.allMarks));
      if (probe === claimGreens)
        this.answers.set(probe, lookUpEach(this.marks, this.allMarks.map(claimsOf)));
      if (probe === hint) this.answers.set(probe, this.hintAnswers());
    }
    return this.answers.get(probe);
  }

  /** The three strings that the marks stand for, such as "--o--|s--op|c", packed byte by byte. */
  private hintAnswers(): Packed {
    const bytes = Buffer.alloc(this.length * (3 * WORD_LENGTH + 3), BAR);
    let start = 0;
    for (let index = 0; index < this.length; index++) {
      const marks = this.marksAt(index);
      let end = start + 2 * (WORD_LENGTH + 1);
      for (let i = 0; i < WORD_LENGTH; i++) {
        const letter = this.packedInputs.charCodeAt(index * PAIR_WIDTH + i);
        const mark = marks.charCodeAt(i);
        bytes[start + i] = mark === GREEN ? letter : DASH;
        bytes[start + WORD_LENGTH + 1 + i] = mark === YELLOW ? letter : DASH;
        if (mark === DASH) bytes[end++] = letter;
      }
      bytes[end] = END_BYTE;
      start = end + 1;
    }
    return bytes.toString("latin1", 0, start);
  }
}

function lookUpEach(indexes: Buffer, table: string[]): Packed {
  const values = new Array<string>(indexes.length);
  for (let i = 0; i < indexes.length; i++) values[i] = table[indexes[i]];
  return pack(values);
}

export interface Sweep {
  key: Key;
  /** The cases of each group. Together they are every pattern, once. */
  groups: Pairs[];
  /** Simplest first, in upper case. Then the same in lower case, for a fault that shows only there. */
  realPairs(): Pairs[];
}

export function makeSweep(key: Key, seed: number): Sweep {
  const { allMarks } = key;
  let real: Pairs[] | undefined;
  return {
    key,
    groups: key.groups.map(
      (table, i) => new Pairs(allMarks, table, renamed(table.pairs, seed + i)),
    ),
    realPairs: () =>
      (real ??= [
        ...key.realPairs.map((table) => new Pairs(allMarks, table, table.pairs)),
        ...key.realPairs.map((table) => new Pairs(allMarks, table, table.pairs.toLowerCase())),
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

/** The right marks of any five-letter pair, and its pattern's place among all the groups. */
export function lookUp({ key, groups }: Sweep, pair: string): { place: number; marks: string } {
  const number = numberOf(patternOf(pair));
  let before = 0;
  for (const [group, table] of key.groups.entries()) {
    const index = numbersOf(table).indexOf(number);
    if (index >= 0) return { place: before + index, marks: groups[group].marksAt(index) };
    before += groups[group].length;
  }
  throw new Error(`the key has no pattern for ${pair}`);
}

/** Some two thousand pairs from all the groups, for a stage that needs no more. */
export function sample({ groups }: Sweep): { input: string; marks: string }[] {
  return groups.flatMap((cases) =>
    Array.from({ length: 250 }, (_, i) => {
      const index = Math.floor((i * cases.length) / 250);
      return { input: cases.inputAt(index), marks: cases.marksAt(index) };
    }),
  );
}
