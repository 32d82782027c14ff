import { check, type Stage } from "../grader/engine/check";
import { agreesWithOwnHint } from "./judges/table";
import { trickyPairsWithHints } from "./probes";

// Which wrong scorers your rows expose is hidden, and so is whether your marks are right.
// Here a row can be compared only with your own Hint.
export const stage3d: Stage = {
  id: "3d",
  title: "Try to break it",
  checks: [
    check({
      id: "3d-rows",
      title: "trickyPairs has pairs of your own, and your Hint agrees with their marks",
      weight: 1,
      probe: trickyPairsWithHints,
      cases: [{ input: null }],
      judge: agreesWithOwnHint,
    }),
  ],
};
