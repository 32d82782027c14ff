import fc from "fast-check";

/** All of them in the slow run, and otherwise a seeded few. */
export const some = (items, count, seed = 1) =>
  process.env.SLOW_TESTS
    ? items
    : fc.sample(fc.shuffledSubarray(items, { minLength: count, maxLength: count }), {
        seed,
        numRuns: 1,
      })[0];
