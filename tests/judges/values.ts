import { NOT_STARTED, PASS, wrong, type Verdict } from "../../grader/engine/check";
import { compare, show } from "../../grader/engine/values";

/** What a stub gives until it is written. */
const PLACEHOLDER = "<TODO>";

export function isPlaceholder(answer: unknown): boolean {
  return typeof answer === "string" && answer.toUpperCase() === PLACEHOLDER;
}

/** For text that was put together from a stub's answer, among other things. */
export function holdsPlaceholder(answer: unknown): boolean {
  return typeof answer === "string" && answer.toUpperCase().includes(PLACEHOLDER);
}

export function sameValue(answer: unknown, { expected }: { expected: unknown }): Verdict {
  if (answer === expected) return PASS;
  if (isPlaceholder(answer)) return NOT_STARTED;
  if (JSON.stringify(answer) === JSON.stringify(expected)) return PASS;
  return wrong({
    summary: `It should give ${show(expected)}, but gives ${show(answer)}.`,
    comparison: Array.isArray(answer) ? compare("list", show(expected), show(answer)) : undefined,
    advice: typeAdvice(answer, expected),
  });
}

export function typeAdvice(answer: unknown, expected: unknown): string[] {
  if (show(answer) === "undefined") return ["Nothing came back. Does it always reach a `return`?"];
  const kind = (value: unknown): string =>
    Array.isArray(value) ? "an array" : `a ${typeof value}`;
  if (kind(answer) === kind(expected) || kind(answer) === "a object") return [];
  return [`The answer should be ${kind(expected)}, and this is ${kind(answer)}.`];
}
