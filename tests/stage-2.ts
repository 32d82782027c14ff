import { check, type Stage } from "../grader/engine/check";
import { sameValue } from "./judges/values";
import { countGreens } from "./probes";

export const stage2: Stage = {
  id: "2",
  title: "Counting greens",
  checks: [
    check({
      id: "2-counts",
      title: "countGreens counts from the first letter to the last",
      weight: 1,
      probe: countGreens,
      cases: [
        { input: "skate/score", expected: 2 },
        { input: "SPEND/SPEED", expected: 4 },
        { input: "SPEED/SPEED", expected: 5 },
      ],
      judge: sameValue,
    }),
    check({
      id: "2-place-matters",
      title: "countGreens leaves out a letter in the wrong place",
      weight: 1,
      probe: countGreens,
      cases: [
        { input: "CRANE/SPEED", expected: 0 },
        { input: "scoop/poofs", expected: 1 },
      ],
      judge: sameValue,
    }),
  ],
};
