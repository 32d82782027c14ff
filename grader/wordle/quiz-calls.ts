import { read } from "../release/contents";
import type { KitAssignment } from "../release/kit-assignment";

const CALLS = { countGreens: 8, naiveMarks: 10, claimGreens: 6, "new Hint": 14 };

/** Pairs of real words with a green and a yellow, so that more than one branch runs. */
export const quizCalls: KitAssignment["quizCalls"] = async (random) => {
  const words = read("starter/words.txt").trim().toUpperCase().split("\n");
  function pair(): string {
    const [guess, secret] = [random.pick(words), random.pick(words)];
    const greens = [...guess].filter((letter, i) => letter === secret[i]).length;
    const shared = [...guess].filter((letter) => secret.includes(letter)).length;
    return greens > 0 && shared > Math.max(2, greens) ? `("${guess}", "${secret}")` : pair();
  }
  return Object.entries(CALLS).flatMap(([name, length]) =>
    Array.from({ length }, () => name + pair()).map((text) => ({
      text,
      code: text.startsWith("new") ? `Object.values(new code.${text.slice(4)})` : `code.${text}`,
    })),
  );
};
