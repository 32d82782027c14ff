// What further calls can show about a wrong Hint.

import type { Example } from "../../tests/examples";
import type { Branch } from "../core/probe";
import { listed } from "../core/text";
import type { CaseList, StudentAnswers } from "../engine/check";
import { exampleFor, sample, type Sweep } from "./key/sweep";
import { unrunBranches } from "./probes";
import { WHOLE_HINT } from "./trials";

const MOST_BRANCHES = 3;

/** The lines of the constructor and its helpers that no pair of the sweep reaches. */
export async function neverRan(student: StudentAnswers, sweep: Sweep): Promise<string | null> {
  async function unrunBy(lists: CaseList[]): Promise<Branch[]> {
    for (const cases of [[{ input: "?" }], ...lists]) {
      if ((await student.replyTo(unrunBranches, cases)).fault) return [];
    }
    const [answer] = await student.answersTo(unrunBranches, [{ input: "?" }]);
    return Array.isArray(answer)
      ? answer.filter((it) => Number.isInteger(it?.first + it?.last))
      : [];
  }
  // Nearly always a few pairs reach every line, and a second sweep is saved.
  if ((await unrunBy([sample(sweep)])).length === 0) return null;
  const unrun = (await unrunBy([...sweep.groups, sweep.examples])).slice(0, MOST_BRANCHES);
  if (unrun.length === 0) return null;
  const spans = unrun.map(({ first, last }) =>
    first === last ? `${first}` : `${first} to ${last}`,
  );
  const [what, it] =
    spans.length === 1 && unrun[0].first === unrun[0].last
      ? ["the branch on line", "it"]
      : ["the code on lines", "that"];
  return `On none of those pairs did ${what} ${listed([...new Set(spans)])} run. What does the test before ${it} compare?`;
}

/** Of the pairs that differ from this one in one letter and are scored rightly, the most alike. */
export async function nearestRight(
  student: StudentAnswers,
  sweep: Sweep,
  { input }: Example,
): Promise<string[]> {
  const spare = [..."XZQJKVWYFBH"].find((letter) => !input.toUpperCase().includes(letter)) ?? "X";
  const letter = input < "a" ? spare : spare.toLowerCase();
  const lit = ({ marks }: Example): number => marks.replaceAll("-", "").length;
  const neighbours = [...input]
    .flatMap((old, i) => (old === "/" ? [] : [input.slice(0, i) + letter + input.slice(i + 1)]))
    .map((pair) => exampleFor(sweep, pair))
    .sort((a, b) => lit(b) - lit(a));
  for (const testCase of neighbours) {
    const { verdict } = await student.alone({ trial: WHOLE_HINT, testCase });
    if (verdict.outcome === "pass")
      return [
        `It gets ${testCase.input} right, which differs in just one letter. Compare the two.`,
      ];
    if (verdict.outcome !== "wrong") break;
  }
  return [];
}
