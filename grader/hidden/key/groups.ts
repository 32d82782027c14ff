// What a pair demands of a scorer, read off its right marks.

export interface Marked {
  guess: string;
  secret: string;
  marks: string;
}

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

/** A pair belongs to the last group that it fits. */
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
    weight: 3,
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
    weight: 4,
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
    weight: 2,
    fits: (pair: Marked): boolean => greenComesLate(pair) && surplusOverTwo(pair),
  },
];

/** The groups before this index have no surplus copy, so the naive rule is right on them. */
export const FIRST_SURPLUS_GROUP = GROUPS.findIndex(({ id }) => id === "surplus");

export function groupOf(pair: Marked): number {
  return GROUPS.findLastIndex(({ fits }) => fits(pair));
}

/** Each ends the sentence "It is right whenever ...". The plainest come first. */
export const TRAITS: { when: string; holds(pair: Marked): boolean }[] = [
  { when: "the words are in upper case", holds: ({ guess }) => guess < "a" },
  { when: "the words are in lower case", holds: ({ guess }) => guess >= "a" },
  { when: "the guess has no repeated letter", holds: ({ guess }) => repeatsIn(guess) === 0 },
  { when: "the secret has no repeated letter", holds: ({ secret }) => repeatsIn(secret) === 0 },
  { when: "no letter should be yellow", holds: ({ marks }) => !marks.includes("Y") },
  { when: "no letter should be green", holds: ({ marks }) => !marks.includes("G") },
  {
    when: "the secret's first letter is not in the guess",
    holds: ({ guess, secret }) => !guess.includes(secret[0]),
  },
  {
    when: "the secret's last letter is not in the guess",
    holds: ({ guess, secret }) => !guess.includes(secret.slice(-1)),
  },
  {
    when: "neither word has a repeated letter",
    holds: ({ guess, secret }) => repeatsIn(guess) + repeatsIn(secret) === 0,
  },
  { when: "no grey letter is also in the secret", holds: (pair) => surplus(pair).length === 0 },
  { when: "no grey letter has a green copy further right", holds: (pair) => !greenComesLate(pair) },
  {
    when: "no grey letter is in the secret more than once",
    holds: (pair) => !surplusOverTwo(pair),
  },
  { when: "no letter should be grey", holds: ({ marks }) => !marks.includes("-") },
];

/** One bit for each trait. */
export function traitsOf(pair: Marked): number {
  return TRAITS.reduce((bits, { holds }, i) => bits | (Number(holds(pair)) << i), 0);
}
