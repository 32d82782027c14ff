import type { Check } from "../../grader/engine/check";
import { directRunner } from "../../grader/engine/direct";
import { inputsOf, listsOf } from "../../grader/engine/examiner";

/** Makes a check's calls on a plain import of your file. The answers earn no points. */
export async function replay(check: Check): Promise<void> {
  const runner = directRunner(await import("../../starter/Wordle"));
  for (const cases of listsOf(check)) await runner.ask(check.probe, inputsOf(cases));
}
