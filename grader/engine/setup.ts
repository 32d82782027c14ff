// Which checks to run, and how. It is plain data, so that it can be sent to a worker.

import { InputError } from "../core/errors";
import type { SuiteName } from "../core/result";
import type { Settings } from "../core/settings";
import type { Isolation } from "../sandbox/isolation";
import type { Assignment, SuiteSource } from "./assignment";
import { makePlan, type Plan } from "./plan";

export interface Setup {
  settings: Settings;
  suite: SuiteName;
  /** The id of the one stage to run, if not all. */
  stage?: string;
  checksHash: string;
  isolation: Isolation | null;
}

export function sourceOf({ suites }: Assignment, suite: SuiteName): SuiteSource {
  const source = suites[suite];
  if (!source) throw new InputError(`This copy of the grader has no ${suite} suite.`);
  return source;
}

export async function planFor(assignment: Assignment, setup: Setup): Promise<Plan> {
  const { settings, checksHash } = setup;
  const suite = await sourceOf(assignment, setup.suite).load(settings.seed);
  if (!setup.stage) return makePlan(assignment, suite, settings, checksHash);

  const stage = suite.stages.find(({ id }) => id === setup.stage?.toLowerCase());
  if (!stage) {
    const ids = suite.stages.map(({ id }) => id).join(", ");
    throw new InputError(`There is no stage "${setup.stage}". The stages are ${ids}.`);
  }
  const { id } = stage;
  const alone = {
    ...suite,
    stages: [stage],
    isPartial: true as const,
    hidden: suite.hidden.filter((each) => each.id === id),
    whenDone: `Stage ${id} passes its public checks. Run npm test to see what comes next.`,
  };
  return makePlan(
    assignment,
    alone,
    { ...settings, points: { [id]: settings.points[id] } },
    checksHash,
  );
}
