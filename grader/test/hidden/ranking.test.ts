// Closer to right earns more. How right each scorer is, is measured here without the grader.

import { expect, test } from "vitest";
import { sum } from "../../core/numbers";
import { some } from "../some";
import { checksOf, gradeText } from "../wordle/submissions";
import { everyPattern, hintsOf, realPairs, rightHint } from "./oracle";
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
  const result = await gradeText(text, "--stage", "3c");
  const forGreys = checksOf(result).filter(({ id }) => /greys|not-in-puzzle/.test(id));
  return {
    name,
    right,
    patterns: share(right, MARKS),
    real: share(real, MARKS),
    greys: share(right, GREYS),
    points: result.score,
    pointsButGreys: result.score - sum(forGreys.map(({ score }) => score)),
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
const withBetterMarks = pairs.filter(([a, b]) => a.patterns > b.patterns && a.real > b.real);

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

// The quick run has too few scorers for a share to mean anything.
test.runIf(process.env.SLOW_TESTS)(
  "one with better marks on real words and on patterns, and no worse greys, seldom scores less",
  () => {
    const nearer = withBetterMarks.filter(([a, b]) => a.greys >= b.greys);
    expect(nearer.length).toBeGreaterThan(10);
    expect(reversed(nearer).length / nearer.length).toBeLessThanOrEqual(0.05);
  },
);

test("whatever its greys, it seldom scores less outside the checks of the greys", () => {
  const lower = withBetterMarks.filter(([a, b]) => a.pointsButGreys < b.pointsButGreys);
  expect(lower.length / withBetterMarks.length).toBeLessThanOrEqual(0.05);
});

test("and never less than the naive rule", () => {
  const better = withBetterMarks.filter(([, b]) => b.name === naiveRule.name);
  expect(better.length).toBeGreaterThan(0);
  expect(reversed(better)).toEqual([]);
});
