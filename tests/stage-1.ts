import { check, type Stage } from "../grader/engine/check";
import { sameValue } from "./judges/values";
import { isCorrectGuess } from "./probes";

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
        { input: "crane/crane", expected: true },
        { input: "crate/crane", expected: false, why: "Letter 4 differs." },
        { input: "cra/crane", expected: false, why: "Their lengths differ." },
      ],
      judge: sameValue,
    }),
    check({
      id: "1-any-case",
      title: "isCorrectGuess ignores upper and lower case",
      weight: 1,
      probe: isCorrectGuess,
      cases: [
        { input: "crane/CRANE", expected: true, why: "They differ only in case." },
        { input: "SPEED/speed", expected: true, why: "They differ only in case." },
        { input: "spend/SPEED", expected: false, why: "Letter 4 differs, in any case." },
      ],
      judge: sameValue,
    }),
  ],
};
