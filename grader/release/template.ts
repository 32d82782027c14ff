// What goes into the student's template.

import { readText } from "../core/files";
import type { Settings } from "../core/settings";
import type { Builds } from "./builds";
import { below, contentsOf, copies, read, settingsFile, type Files } from "./contents";
import { handoutForGradescope } from "./gradescope";
import { handoutFor } from "./handout";
import type { KitAssignment } from "./kit-assignment";
import { makeStarter } from "./make-starter";

export interface PlatformChoice {
  /** OWNER/REPO@REF of the released bundle. Without it, the workflow runs the public checks. */
  graderAction?: string;
  /** Use the workflow that also feeds GitHub Classroom's reporter. */
  classroom?: boolean;
  gradescope?: boolean;
}

export async function templateFiles(
  assignment: KitAssignment,
  settings: Settings,
  builds: Builds,
  { graderAction, classroom, gradescope }: PlatformChoice,
): Promise<Files> {
  const workflow = classroom ? "classroom.yml" : "score.yml";
  let steps = read(`${assignment.release.workflows}/${workflow}`);
  if (graderAction) {
    steps = steps
      .replaceAll(
        "uses: ./grader",
        `uses: ${graderAction} # zizmor: ignore[unpinned-uses] the staff move this tag`,
      )
      .replace("(public checks only)", "(hidden checks too)");
  }
  const handout = await handoutFor(assignment, settings);
  return new Map([
    ...contentsOf(assignment.release.template),
    ...copies(["LICENSE", ...below("scripts")]),
    ...builds.template,
    settingsFile(settings),
    [assignment.file, makeStarter(readText(assignment.solution))],
    [assignment.handout, gradescope ? handoutForGradescope(handout, assignment.file) : handout],
    ["vitest.config.mts", read("vitest.starter.config.mts")],
    [`.github/workflows/${workflow}`, steps],
  ]);
}
