import { makePlan, type Plan } from "../../grader/engine/points";
import { InputError } from "../../grader/core/errors";
import { readSettings } from "../../grader/core/settings";
import { publicSuite } from "../suite";

/** The public checks of one stage, or of them all. */
export function planOf(stageId?: string): Plan {
  const settings = readSettings();
  if (!stageId) return makePlan(publicSuite, settings);

  const stage = publicSuite.stages.find(({ id }) => id === stageId.toLowerCase());
  if (!stage) {
    const ids = publicSuite.stages.map(({ id }) => id).join(", ");
    throw new InputError(`There is no stage "${stageId}". The stages are ${ids}.`);
  }
  const whenDone = `Stage ${stage.id} passes its public checks. Run npm test to see what comes next.`;
  const points = { [stage.id]: settings.points[stage.id] };
  return makePlan({ ...publicSuite, stages: [stage], whenDone }, { ...settings, points });
}
