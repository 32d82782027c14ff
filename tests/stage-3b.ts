import { check, type Stage } from "../grader/engine/check";
import { EXAMPLES } from "./examples";
import { otherCase, sameClaims, sameGreens } from "./judges/scorer";
import { claimGreens, claimGreensInOtherCase, hint, hintInOtherCase } from "./probes";

export const stage3b: Stage = {
  id: "3b",
  title: "Greens",
  checks: [
    check({
      id: "3b-claims",
      title: "claimGreens gives the places that the greens claim",
      weight: 1,
      probe: claimGreens,
      cases: EXAMPLES,
      judge: sameClaims,
      secondChance: otherCase(claimGreensInOtherCase),
    }),
    check({
      id: "3b-correctly-placed",
      title: "correctlyPlaced, in the Hint constructor, holds the green letters",
      weight: 1,
      probe: hint,
      cases: EXAMPLES,
      judge: sameGreens,
      secondChance: otherCase(hintInOtherCase),
    }),
  ],
};
