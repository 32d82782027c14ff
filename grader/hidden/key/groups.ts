// What a pair demands of a scorer, read off its right marks.

import type { Marked } from "../../../tests/support/judges/table";

export function repeatsIn(word: string): number {
  return word.length - new Set(word).size;
}

/** The places of grey letters that the secret has all the same. */
function surplus({ guess, secret, marks }: Marked): number[] {
  return [...guess].flatMap((letter, i) =>
    marks[i] === "-" && secret.includes(letter) ? [i] : [],
  );
}

function hasGreen({ guess, marks }: Marked, letter: string, from = 0): boolean {
  return [...guess].some((each, i) => i >= from && each === letter && marks[i] === "G");
}

function greenComesLate(pair: Marked): boolean {
  return surplus(pair).some((i) => hasGreen(pair, pair.guess[i], i));
}

function surplusOverTwo(pair: Marked): boolean {
  const { guess, secret } = pair;
  return surplus(pair).some((i) => secret.indexOf(guess[i]) !== secret.lastIndexOf(guess[i]));
}

/** A pair belongs to the last group that it fits. A weight follows its share of patterns and of real pairs. */
export const GROUPS = [
  { id: "no-repeats", title: "no letter is repeated", weight: 3, fits: (): boolean => true },
  {
    id: "secret-repeats",
    title: "the secret repeats a letter",
    weight: 2,
    fits: ({ secret }: Marked): boolean => repeatsIn(secret) > 0,
  },
  {
    id: "guess-repeats",
    title: "the guess repeats a letter, but has no surplus copy",
    weight: 2,
    fits: ({ guess }: Marked): boolean => repeatsIn(guess) > 0,
  },
  {
    id: "surplus",
    title: "a yellow claims the only copy",
    weight: 5,
    fits: (pair: Marked): boolean => surplus(pair).length > 0,
  },
  {
    id: "early-green",
    title: "a green claims the only copy",
    weight: 2,
    fits: (pair: Marked): boolean => surplus(pair).some((i) => hasGreen(pair, pair.guess[i])),
  },
  {
    id: "late-green",
    title: "a later green competes with a yellow",
    weight: 3,
    fits: greenComesLate,
  },
  {
    id: "several-copies",
    title: "the secret has several copies, and the guess has more",
    weight: 1,
    fits: surplusOverTwo,
  },
  {
    id: "late-green-several",
    title: "a later green competes for one of several copies",
    weight: 1,
    fits: (pair: Marked): boolean => greenComesLate(pair) && surplusOverTwo(pair),
  },
];

/** The groups before this index have no surplus copy, so the naive rule is right on them. */
export const FIRST_SURPLUS_GROUP = GROUPS.findIndex(({ id }) => id === "surplus");

export function groupOf(pair: Marked): number {
  return GROUPS.findLastIndex(({ fits }) => fits(pair));
}
