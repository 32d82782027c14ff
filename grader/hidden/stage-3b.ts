import { claimsOf, fieldsOf, sameClaims, sameGreens } from "../../tests/judges/scorer";
import { claimGreens, hint } from "../../tests/probes";
import { check, type HiddenStage } from "../engine/check";
import { diagnoseFunction } from "./diagnose";
import { byName } from "./named";
import type { Sweep } from "./key/sweep";

export function stage3b(sweep: Sweep): HiddenStage {
  const claims = { probe: claimGreens, judge: sameClaims, acceptsRightAnswers: true as const };
  const greens = { probe: hint, judge: sameGreens, acceptsRightAnswers: true as const };
  const [noRepeats, ...repeats] = sweep.groups;
  const greensOf = (answer: unknown): string => JSON.stringify(fieldsOf(answer)[0])?.toUpperCase();
  return {
    id: "3b",
    checks: [
      check({
        id: "3b-claims-no-repeats",
        title: "claimGreens, on every pattern with no repeated letter",
        weight: 2,
        cases: [noRepeats],
        ...claims,
      }),
      check({
        id: "3b-claims-repeats",
        title: "claimGreens, on every pattern with repeats",
        weight: 3,
        cases: repeats,
        ...claims,
      }),
      ...byName("3b", greens, "scoop", "GEESE"),
      check({
        id: "3b-greens-no-repeats",
        title: "correctlyPlaced, on every pattern with no repeated letter",
        weight: 2,
        cases: [noRepeats],
        ...greens,
      }),
      check({
        id: "3b-greens-repeats",
        title: "correctlyPlaced, on every pattern with repeats",
        weight: 2,
        cases: repeats,
        ...greens,
      }),
    ],
    diagnose: (student, failed) =>
      failed === claimGreens
        ? diagnoseFunction(
            student,
            sweep,
            claims,
            (answer, { marks }) => answer !== claimsOf(marks),
          )
        : diagnoseFunction(
            student,
            sweep,
            greens,
            (answer, { fields }) => greensOf(answer) !== greensOf(fields),
            "correctlyPlaced",
          ),
  };
}
