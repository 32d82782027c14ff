// What goes into the student's template. Whatever is not listed here stays in the kit.

import type { Settings } from "../core/settings";
import { below, copies, read, type Files } from "./contents";
import { handoutFor } from "./handout";
import { studentPackage } from "./lock";
import { makeStarter } from "./make-starter";

/** The part of the grader that students hold, unchanged. The bundle has it too. */
export function sharedGraderFiles(): string[] {
  const named = (folder: string, names: string): string[] =>
    names.split(" ").map((name) => `${folder}/${name}.ts`);
  return [
    ...named(
      "grader",
      "choose-file errors files find grade probe read-result records result settings stdin time-limit",
    ),
    ...named("grader/commands", "action command comment connect grade shipped"),
    ...named("grader/github", "actions client threads"),
    ...named("grader/report", "comments markdown markup plain platforms text words"),
    ...below("grader/engine"),
    ...below("grader/sandbox"),
  ];
}

export function settingsFile({ seed, points, course }: Settings): [string, string] {
  return [
    "grader/assignment.json",
    `${JSON.stringify({ format: 1, seed, points, ...course }, null, 2)}\n`,
  ];
}

export interface WorkflowChoice {
  /** OWNER/REPO@REF of the released bundle. Without it, the workflow runs the public checks. */
  graderAction?: string;
  /** Use the workflow that also feeds GitHub Classroom's reporter. */
  classroom?: boolean;
}

const OWN_FILES = {
  "README.md": "README.md",
  ".gitignore": "gitignore",
  "tsconfig.json": "tsconfig.json",
  ".vscode/extensions.json": ".vscode/extensions.json",
  ".vscode/launch.json": ".vscode/launch.json",
  ".vscode/settings.json": ".vscode/settings.json",
  ".devcontainer/devcontainer.json": ".devcontainer/devcontainer.json",
  "grader/action.yml": "action.yml",
};

export function templateFiles(
  settings: Settings,
  { graderAction, classroom }: WorkflowChoice,
): Files {
  const workflow = classroom ? "classroom.yml" : "score.yml";
  let steps = read(`.github/student/${workflow}`);
  if (graderAction) {
    steps = steps
      .replaceAll(
        "uses: ./grader",
        `uses: ${graderAction} # zizmor: ignore[unpinned-uses] the staff move this tag`,
      )
      .replace("(public checks only)", "(hidden checks too)");
  }
  return new Map([
    ...Object.entries(OWN_FILES).map(([path, source]): [string, string] => [
      path,
      read(`grader/release/template/${source}`),
    ]),
    ...copies(["LICENSE", "scripts/ready.js", "scripts/test.js", "grader/template-cli.ts"]),
    ...copies([
      "starter/play.ts",
      "starter/explore.ts",
      "starter/words.txt",
      "starter/words-NOTICE.txt",
    ]),
    ...copies([...below("starter/given"), ...below("tests"), ...sharedGraderFiles()]),
    ...studentPackage(),
    settingsFile(settings),
    ["starter/Wordle.ts", makeStarter()],
    ["ASSIGNMENT.md", handoutFor(settings)],
    ["vitest.config.mts", read("vitest.starter.config.mts")],
    [`.github/workflows/${workflow}`, steps],
  ]);
}
