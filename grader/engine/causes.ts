import type { Result } from "../core/result";
import { compile } from "../submission/compile";
import { typeErrors } from "../submission/typecheck";
import { sourceLine } from "./faults";
import type { Plan } from "./points";
import { clip } from "./values";

/** Adds what reading the file shows. After a RangeError, the compiler is unfit for another file. */
export function withCauses(result: Result, plan: Plan, text: string): Result {
  if (result.failures[0]?.stage === null) return result;
  const program = compile(text);
  const slips = "slips" in program && result.failures.length > 0 ? program.slips : [];
  const errors = typeErrors(text).flatMap((error) => {
    const line = sourceLine(text, error.line);
    return line ? [{ line, message: clip(error.message) }] : [];
  });
  return { ...result, notes: [...slips, ...result.notes], typeErrors: errors };
}
