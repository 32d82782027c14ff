import { check, type Stage } from "../grader/engine/check";
import { examples } from "./examples";
import { otherCase, sameNaiveMarks } from "./judges/scorer";
import { naiveMarks, naiveMarksInOtherCase } from "./probes";

export const stage3a: Stage = {
  id: "3a",
  title: "Naive marks",
  checks: [
    check({
      id: "3a-three-marks",
      title: "naiveMarks gives G, Y and -",
      weight: 1,
      probe: naiveMarks,
      cases: examples("skate", "CRANE", "SPEND", "PLUMB", "WHISK", "TOTAL", "SPEED"),
      judge: sameNaiveMarks,
      secondChance: otherCase(naiveMarksInOtherCase),
    }),
    check({
      id: "3a-repeats",
      title: "naiveMarks lights up every copy of a letter",
      weight: 1,
      probe: naiveMarks,
      cases: examples("scoop", "hello", "GEESE", "ERASE", "EEEEE"),
      judge: sameNaiveMarks,
      secondChance: otherCase(naiveMarksInOtherCase),
    }),
  ],
};
