import { sameNaiveMarks } from "../../tests/judges/scorer";
import { naiveMarks } from "../../tests/probes";
import { check, type HiddenStage } from "../engine/check";
import { diagnoseFunction } from "./diagnose";
import { FIRST_SURPLUS_GROUP } from "./key/groups";
import { byName } from "./named";
import type { Sweep } from "./key/sweep";

export function stage3a(sweep: Sweep): HiddenStage {
  const trial = { probe: naiveMarks, judge: sameNaiveMarks, acceptsRightAnswers: true as const };
  const { groups } = sweep;
  return {
    id: "3a",
    checks: [
      ...byName("3a", trial, "scoop", "GEESE"),
      check({
        id: "3a-no-repeats",
        title: "every pattern with no repeated letter",
        weight: 2,
        cases: [groups[0]],
        ...trial,
      }),
      check({
        id: "3a-no-surplus",
        title: "every pattern with repeats, but no surplus copy",
        weight: 2,
        cases: groups.slice(1, FIRST_SURPLUS_GROUP),
        ...trial,
      }),
      check({
        id: "3a-surplus",
        title: "every pattern with a surplus copy, which the naive rule lights up",
        weight: 2,
        cases: groups.slice(FIRST_SURPLUS_GROUP),
        ...trial,
      }),
    ],
    diagnose: (student) =>
      diagnoseFunction(student, sweep, trial, (answer, { naive }) => answer !== naive),
  };
}
