// Synthetic submissions, made from the solution so that they cannot drift from it.

import { readText } from "../core/files";
import { makeStarter, SOLUTION_PATH } from "../release/make-starter";

/** The solution as a student would have it: no markers, and only these stages written. */
export function written(...stages: string[]): string {
  return makeStarter(readText(SOLUTION_PATH), stages);
}

export function finished(): string {
  return written(...(readText(SOLUTION_PATH).match(/(?<=BEGIN SOLUTION )\w+/g) ?? []));
}

export function edited(text: string, before: string, after: string): string {
  if (!text.includes(before))
    throw new Error(`The solution no longer has "${before}". Mend grader/demo/.`);
  return text.replace(before, () => after);
}

export function classicBug(): string {
  return edited(finished(), "!used[j] && ", "");
}

/** Makers of submissions, each with how many students in twenty have one like it. */
const KINDS: [share: number, make: () => string][] = [
  [8, finished],
  [3, classicBug],
  [2, () => edited(finished(), "break;", "")],
  [1, () => edited(finished(), "greys += guess[i];", "greys = guess[i] + greys;")],
  [1, () => edited(finished(), "used[j] = true;", "")],
  [1, () => edited(finished(), "let found = false;", "const found = false;")],
  [1, () => written("1", "2", "3a", "3b", "3c")],
  [1, () => written("1", "2", "3a", "3b")],
  [1, () => written("1", "2")],
  [1, written],
];

/** Distinct files, in the mix that KINDS gives. */
export function syntheticClass(size: number): { username: string; text: string }[] {
  const texts = KINDS.flatMap(([share, make]) => new Array<string>(share).fill(make()));
  return Array.from({ length: size }, (_, i) => {
    const username = `student-${String(i + 1).padStart(String(size).length, "0")}`;
    // Seven shares no factor with twenty, so this deals out every kind in turn.
    const text = texts[(i * 7) % texts.length].replace(/\bresult\b/g, `result${i}`);
    return { username, text: `// Synthetic work of ${username}.\n${text}` };
  });
}
