// Wordle as the grader bundle has it: with the hidden checks, and a key that was made before.

import type { Assignment, SuiteSource } from "../engine/assignment";
import { readKey, type Key } from "../hidden/key/key";
import { publicWordle } from "./public";

export function fullSuiteWith(getKey: () => Key | Promise<Key>): SuiteSource {
  return {
    load: async (seed) => (await import("../hidden/suite")).fullSuite(await getKey(), seed),
    modules: ["grader/hidden/suite", "grader/hidden/key/build-key", "grader/wordle/questions"],
    data: ["grader/hidden/rarer-words.txt", "starter/words.txt"],
  };
}

export const bundledWordle: Assignment = {
  ...publicWordle,
  suites: { ...publicWordle.suites, full: fullSuiteWith(readKey) },
};
