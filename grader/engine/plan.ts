import { InputError } from "../core/errors";
import type { Result } from "../core/result";
import type { Settings } from "../core/settings";
import type { Assignment } from "./assignment";
import type { Check, HiddenStage, Suite } from "./check";
import { emptyResult } from "./unrun";
import { writingIn } from "./writing";

export interface PlannedCheck {
  check: Check;
  hidden: boolean;
  points: number;
}

export interface PlannedStage extends Pick<HiddenStage, "diagnose" | "remarks"> {
  id: string;
  title: string;
  checks: PlannedCheck[];
}

/** A suite with its points. */
export interface Plan {
  assignment: Assignment;
  suite: Suite;
  stages: PlannedStage[];
  /** What every result starts from. */
  empty: Result;
}

export function makePlan(
  assignment: Assignment,
  suite: Suite,
  settings: Settings,
  checksHash = "",
): Plan {
  function refuse(problem: string): never {
    throw new InputError(`${settings.path}: ${problem}.`);
  }

  function share(stage: string, pool: "public" | "hidden", checks: Check[]): PlannedCheck[] {
    if (!Object.hasOwn(settings.points, stage)) refuse(`"points" has no stage "${stage}"`);
    const total = settings.points[stage][pool];
    const name = `"${pool}" of stage "${stage}"`;
    if (checks.length === 0 && total > 0) refuse(`${name} must be 0, as it has no such checks`);
    if (total < checks.length)
      refuse(`${name} must be at least ${checks.length}, 1 for each check`);
    const points = split(
      total,
      checks.map((check) => check.weight),
    );
    return checks.map((check, i) => ({ check, hidden: pool === "hidden", points: points[i] }));
  }

  const ids = suite.stages.map((stage) => stage.id);
  const unknown = Object.keys(settings.points).find((id) => !ids.includes(id));
  if (unknown !== undefined)
    refuse(`there is no stage ${JSON.stringify(unknown)}; use ${ids.join(", ")}`);
  const orphan = suite.hidden.find((stage) => !ids.includes(stage.id));
  if (orphan) throw new Error(`The hidden stage "${orphan.id}" has no public stage in tests/.`);

  const stages = suite.stages.map(({ id, title, checks }): PlannedStage => {
    const hidden = suite.hidden.find((stage) => stage.id === id);
    const visible = checks.map(
      (check) => hidden?.replacements?.find((it) => it.id === check.id) ?? check,
    );
    const unseen = suite.name === "full" ? share(id, "hidden", hidden?.checks ?? []) : [];
    return {
      id,
      title,
      checks: [...share(id, "public", visible), ...unseen],
      diagnose: hidden?.diagnose,
      remarks: hidden?.remarks,
    };
  });

  const all = stages.flatMap((stage) => stage.checks);
  for (const [index, { check }] of all.entries()) {
    const earlier = all.slice(0, index).map((each) => each.check.id);
    if (earlier.includes(check.id)) throw new Error(`Two checks have the id "${check.id}".`);
    if (!(check.weight > 0)) throw new Error(`The check "${check.id}" needs a weight above 0.`);
    if (check.needs && !earlier.includes(check.needs)) {
      throw new Error(`The check "${check.id}" needs "${check.needs}", which is no earlier check.`);
    }
    const { probe } = check;
    if (all.some((other) => other.check.probe !== probe && other.check.probe.name === probe.name)) {
      throw new Error(`Two probes have the name "${probe.name}". Give each its own.`);
    }
  }
  const heading = { settings, suite: suite.name, checksHash };
  const empty = { ...emptyResult(heading), writing: writingIn("", assignment) };
  return { assignment, suite, stages, empty };
}

/** One point each, then each further point to whichever has the fewest for its weight. */
export function split(total: number, weights: number[]): number[] {
  const points = weights.map(() => 1);
  for (let left = total - weights.length; left > 0; left--) {
    const need = weights.map((weight, i) => weight / points[i]);
    points[need.indexOf(Math.max(...need))]++;
  }
  return points;
}
