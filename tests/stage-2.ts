import { check, type Stage } from "../grader/engine/check";
import { sameValue } from "./judges/values";
import { countGreens } from "./probes";
import { your } from "./support/your";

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
        your.countGreens("skate", "score").gives(2, "The greens are letters 1 and 5."),
        your.countGreens("SPEND", "SPEED").gives(4, "Every letter but the N is green."),
        your.countGreens("SPEED", "SPEED").gives(5, "Every letter is green."),
      ],
      judge: sameValue,
    }),
    check({
      id: "2-place-matters",
      title: "countGreens leaves out a letter in the wrong place",
      weight: 1,
      probe: countGreens,
      cases: [
        your.countGreens("CRANE", "SPEED").gives(0, "SPEED has an E, but in another place."),
        your.countGreens("scoop", "poofs").gives(1, "Only letter 3 is in its place."),
      ],
      judge: sameValue,
    }),
  ],
};
