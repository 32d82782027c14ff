import { check, type Stage } from "../grader/engine/check";
import { EXAMPLES, examples } from "./examples";
import { otherCase, sameGreys, sameMarks } from "./judges/scorer";
import { hint, hintInOtherCase } from "./probes";

export const stage3c: Stage = {
  id: "3c",
  title: "Yellows",
  checks: [
    check({
      id: "3c-yellows",
      title: "incorrectlyPlaced holds the yellow letters",
      weight: 1,
      probe: hint,
      cases: examples(
        "skate",
        "CRANE",
        "SPEND",
        "PLUMB",
        "WHISK",
        "TOTAL",
        "SPEED",
        "scoop",
        "ERASE",
      ),
      judge: sameMarks,
      secondChance: otherCase(hintInOtherCase),
    }),
    check({
      id: "3c-surplus-copy",
      title: "a surplus copy is not yellow",
      weight: 1,
      probe: hint,
      cases: examples("hello", "GEESE", "EEEEE"),
      judge: sameMarks,
      secondChance: otherCase(hintInOtherCase),
    }),
    check({
      id: "3c-not-in-puzzle",
      title: "notInPuzzle holds the grey letters",
      weight: 1,
      probe: hint,
      cases: EXAMPLES,
      judge: sameGreys,
      secondChance: otherCase(hintInOtherCase),
    }),
  ],
};
