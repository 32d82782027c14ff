import type { Commands } from "./command";
import type { FullPlan } from "./grade";

/** The commands that the template and the bundle have too. */
export function shippedCommands(fullPlan?: FullPlan): Commands {
  return {
    grade: {
      summary: "grade one submission",
      load: async () => (await import("./grade")).gradeCommand(fullPlan),
    },
    comment: {
      summary: "in GitHub Actions, put a result on the pull request",
      load: () => import("./comment"),
    },
    action: {
      summary: "run one step of the GitHub Action",
      load: async () => (await import("./action")).actionCommand(fullPlan),
    },
  };
}
