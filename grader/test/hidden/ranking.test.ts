// Closer to right earns more. How right each scorer is, is measured here without the grader.

import { expect, test } from "vitest";
import { gradeText, scores } from "../wordle/submissions";
import { everyPattern, hintsOf, realPairs, rightHint } from "./oracle";
import { some } from "../some";
import { CATALOGUED, FURTHER, HINT_MUTANTS } from "./wrong-files";

const REAL = realPairs(20_000);

const [MARKS, GREYS] = [1, 2];

/** Null for a file whose Hint is right, or runs away. */
async function measure({ name, text }) {
  const hintOf = hintsOf(text);
  function rightParts(pair) {
    const [own = "", right] = [hintOf(pair)?.toUpperCase(), rightHint(pair).toUpperCase()];
    if (own === right) return MARKS | GREYS;
    const hasGreys = own.endsWith(right.slice(11));
    return (own.startsWith(right.slice(0, 12)) ? MARKS : 0) | (hasGreys ? GREYS : 0);
  }
  const [right, real] = [everyPattern(), REAL].map((pairs) => Uint8Array.from(pairs, rightParts));
  if (hintOf.hasRunAway || right.every((parts) => parts === (MARKS | GREYS))) return null;
  const share = (all, part) => all.filter((parts) => parts & part).length / all.length;
  const points = scores(await gradeText(text, "--stage", "3c"))["3c"];
  return {
    name,
    right,
    patterns: share(right, MARKS),
    real: share(real, MARKS),
    greys: share(right, GREYS),
    points,
  };
}

const [naiveRule, ...others] = CATALOGUED;
const measured = [];
for (const file of [naiveRule, ...some(others, 0), ...some(FURTHER, 3), ...some(HINT_MUTANTS, 1)])
  measured.push(await measure(file));
const scorers = measured.filter(Boolean);
const pairs = scorers.flatMap((a) => scorers.filter((b) => b !== a).map((b) => [a, b]));
const reversed = (some) =>
  some
    .filter(([a, b]) => a.points < b.points)
    .map((pair) => pair.map(({ name, points }) => `${name} (${points})`).join(" below "));
const nearer = pairs.filter(
  ([a, b]) => a.patterns > b.patterns && a.real > b.real && a.greys >= b.greys,
);

test("a scorer that is wrong on any pair never gets all of the stage", () => {
  expect(scorers.filter(({ points }) => points === 35).map(({ name }) => name)).toEqual([]);
});

test("one that is right wherever another is never scores less", () => {
  const covering = pairs.filter(([a, b]) =>
    b.right.every((parts, i) => (parts & a.right[i]) === parts),
  );
  expect(covering.length).toBeGreaterThan(0);
  expect(reversed(covering)).toEqual([]);
});

test("one with better marks on real words and on patterns, and no worse greys, seldom scores less", () => {
  expect(nearer.length).toBeGreaterThan(3);
  expect(reversed(nearer).length / nearer.length).toBeLessThanOrEqual(0.05);
});

test("and never less than the naive rule", () => {
  const better = pairs.filter(
    ([a, b]) => b.name === naiveRule.name && a.patterns > b.patterns && a.real > b.real,
  );
  expect(better.length).toBeGreaterThan(0);
  expect(reversed(better)).toEqual([]);
});
