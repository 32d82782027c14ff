// Idea 2: a word list from a file.

import { InputError } from "../../grader/core/errors";
import { readText } from "../../grader/core/files";
import { parseWords } from "../Wordle";

export function wordsFromFile(path: string): string[] {
  const words = parseWords(readText(path));
  if (words.length === 0) throw new InputError(`${path} has no line that is a five-letter word.`);
  return words;
}
