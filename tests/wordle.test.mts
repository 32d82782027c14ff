// Runs the public checks, one test each. The checks themselves are in the stage-*.ts files.
// Your code runs in a separate process, as it does when it is graded, so an endless loop cannot
// hang this one.

import { url as debuggerUrl } from "node:inspector";
import { describe, test } from "vitest";
import { ROOT } from "../grader/core/files";
import { gradePath } from "../grader/engine/grade-file";
import { textReport, wantsColour } from "../grader/report/text";
import { planOf } from "./runner/plan";
import { replay } from "./runner/replay";

const plan = planOf(process.env.WORDLE_STAGE);
const result = await gradePath(ROOT, plan);
const colour = wantsColour(process.env, Boolean(process.env.WORDLE_TERMINAL));
const screen = textReport({ ...result, failures: result.failures.slice(0, 1) }, colour);
const outcomes = result.stages.flatMap((stage) => stage.checks);

// A debugger and coverage see this process only, so for them the calls are made again here.
const ranAway = outcomes.some(({ outcome }) =>
  ["timed-out", "too-slow", "out-of-memory", "not-run"].includes(outcome),
);
const replays = debuggerUrl() !== undefined || (process.env.WORDLE_COVERAGE && !ranAway);

describe.each(plan.stages)("Stage $id: $title", (stage) => {
  for (const { check } of stage.checks) {
    test(check.title, async ({ task }) => {
      Object.assign(task.meta, { screen });
      if (replays) await replay(check);
      const { outcome = result.status, message } = outcomes.find(({ id }) => id === check.id) ?? {};
      if (outcome !== "pass") throw new Error(message || outcome);
    });
  }
});
