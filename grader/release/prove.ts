// Both ends of an assignment: the solution earns everything, and the starter nothing.

import type { Result } from "../core/result";
import type { WorkerPool } from "../workers/pool";
import { makeStarter } from "./make-starter";

/** Each is one sentence. */
export async function faultsOfAssignment(workers: WorkerPool, solution: string): Promise<string[]> {
  const grade = (text: string): Promise<Result> =>
    workers.grade({ bytes: Buffer.from(text), notes: [] });
  const [solved, started] = [await grade(solution), await grade(makeStarter(solution))];
  const broken = [solved, started].find(({ failures }) => failures[0]?.stage === null);
  if (broken) return [broken.failures[0].summary];

  const [solvedChecks, startedChecks] = [solved, started].map(({ stages }) =>
    stages.flatMap(({ checks }) => checks),
  );
  return [
    ...solvedChecks
      .filter(({ outcome }) => outcome !== "pass")
      .map(
        ({ id, outcome, message }) =>
          `the solution is short of full marks, first on ${id} (${message || outcome})`,
      ),
    ...startedChecks
      .filter(({ outcome }) => outcome !== "not-started")
      .map(
        ({ id, score }) =>
          `the starter ${score > 0 ? "earns points" : "is not a clean stub"} on ${id}`,
      ),
  ];
}
