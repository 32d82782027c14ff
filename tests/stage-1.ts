import { check, type Stage } from "../grader/engine/check";
import { sameValue } from "./judges/values";
import { isCorrectGuess } from "./probes";
import { your } from "./support/your";

export const stage1: Stage = {
  id: "1",
  title: "A correct guess",
  checks: [
    check({
      id: "1-same-word",
      title: "isCorrectGuess tells the secret from other words",
      weight: 1,
      probe: isCorrectGuess,
      cases: [
        your.isCorrectGuess("crane", "crane").gives(true),
        your.isCorrectGuess("crate", "crane").gives(false, "Letter 4 differs."),
        your.isCorrectGuess("cra", "crane").gives(false, "Their lengths differ."),
      ],
      judge: sameValue,
    }),
    check({
      id: "1-any-case",
      title: "isCorrectGuess ignores upper and lower case",
      weight: 1,
      probe: isCorrectGuess,
      cases: [
        your.isCorrectGuess("crane", "CRANE").gives(true, "They differ only in case."),
        your.isCorrectGuess("SPEED", "speed").gives(true, "They differ only in case."),
        your.isCorrectGuess("spend", "SPEED").gives(false, "Letter 4 differs, in any case."),
      ],
      judge: sameValue,
    }),
  ],
};
