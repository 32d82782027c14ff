import { expect, test } from "vitest";
import { MISTAKES } from "../../hidden/mistakes";
import { keepsEveryPromise, marksByRank, stringsFor } from "./oracle";
import { finished, gradeText } from "../wordle/submissions";
import { some } from "../some";
import { MUTANTS } from "./wrong-files";

const wrongScorers = MISTAKES.filter(
  ({ id, aboutCase, isOnlyNamed }) => !aboutCase && !isOnlyNamed && !/^greys-|^surplus-/.test(id),
).map(({ score }) => (guess, secret) => {
  const given = score(guess, secret, stringsFor(guess, marksByRank(guess, secret)));
  return typeof given === "string"
    ? given
    : given[0].replace(/./g, (green, i) => (green !== "-" ? "G" : given[1][i] !== "-" ? "Y" : "-"));
});

test("there are at least 100 mutants, and the oracle accepts the solution itself", () => {
  expect(MUTANTS.length).toBeGreaterThanOrEqual(100);
  expect(keepsEveryPromise(finished(), wrongScorers)).toBe(true);
});

test.each(some(MUTANTS, 1))("full marks only if every promise is kept: $name", async ({ text }) => {
  const result = await gradeText(text);
  expect(result.status).toBe("graded");
  expect(result.score === 100).toBe(keepsEveryPromise(text, wrongScorers));
});
