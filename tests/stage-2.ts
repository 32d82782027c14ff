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
        { input: "skate/score", expected: 2, why: "The greens are letters 1 and 5." },
        { input: "SPEND/SPEED", expected: 4, why: "Every letter but the N is green." },
        { input: "SPEED/SPEED", expected: 5, why: "Every letter is green." },
      ],
      judge: sameValue,
    }),
    check({
      id: "2-place-matters",
      title: "countGreens leaves out a letter in the wrong place",
      weight: 1,
      probe: countGreens,
      cases: [
        { input: "CRANE/SPEED", expected: 0, why: "SPEED has an E, but in another place." },
        { input: "scoop/poofs", expected: 1, why: "Only letter 3 is in its place." },
      ],
      judge: sameValue,
    }),
  ],
};
