import type { Commands } from "../cli/command";
import type { FullPlan } from "../commands/grade";

/** The commands that the template and the bundle have too. */
export function shippedCommands(fullPlan?: FullPlan): Commands {
  return {
    grade: {
      summary: "grade one submission",
      load: async () => (await import("../commands/grade")).gradeCommand(fullPlan),
    },
    comment: {
      summary: "in GitHub Actions, put a result on the pull request",
      load: () => import("../commands/comment"),
    },
    action: {
      summary: "run one step of the GitHub Action",
      load: async () => (await import("../commands/action")).actionCommand(fullPlan),
    },
  };
}
