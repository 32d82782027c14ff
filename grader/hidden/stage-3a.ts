import { check, type HiddenStage } from "../engine/check";
import { diagnosePart } from "./diagnose";
import { FIRST_SURPLUS_GROUP } from "./key/groups";
import type { Sweep } from "./key/sweep";
import { byName, NAIVE } from "./trials";

export function stage3a(sweep: Sweep): HiddenStage {
  const { groups } = sweep;
  return {
    id: "3a",
    checks: [
      ...byName("3a", NAIVE, "scoop", "GEESE"),
      check({
        id: "3a-no-repeats",
        title: "every pattern with no repeated letter",
        weight: 2,
        cases: [groups[0]],
        ...NAIVE,
      }),
      check({
        id: "3a-no-surplus",
        title: "every pattern with repeats, but no surplus copy",
        weight: 2,
        cases: groups.slice(1, FIRST_SURPLUS_GROUP),
        ...NAIVE,
      }),
      check({
        id: "3a-surplus",
        title: "every pattern with a surplus copy, which the naive rule lights up",
        weight: 2,
        cases: groups.slice(FIRST_SURPLUS_GROUP),
        ...NAIVE,
      }),
    ],
    diagnose: (student) => diagnosePart(student, sweep, NAIVE, "naiveMarks"),
  };
}
