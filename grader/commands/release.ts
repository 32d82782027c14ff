import { join } from "node:path";
import type { Plan } from "../engine/points";
import { InputError } from "../core/errors";
import { grade } from "../engine/grade-file";
import { fullPlan } from "../wordle/full-suite";
import { bundleFiles } from "../release/bundle";
import { read } from "../release/contents";
import { leakedAnswers, leakedChecks, strayImports, workingScorers } from "../release/leaks";
import { makeStarter } from "../release/make-starter";
import { templateFiles } from "../release/template";
import { writeRelease } from "../release/write";
import type { CheckResult } from "../core/result";
import { readSettings } from "../core/settings";
import { parseFlags, required, type Io } from "../cli/command";

export const help = `
Usage: release --out DIR [--grader-action OWNER/REPO@REF]

Writes DIR/template/, for students, and DIR/grader/, the hidden checks as a
GitHub Action and a Classroom 50 autograder. It writes nothing if the solution
is short of full marks, the starter earns any, or an answer has leaked.

  --grader-action OWNER/REPO@REF   where you will push DIR/grader/; without it,
                                   the students' workflow runs the public checks
  --classroom                      ship classroom.yml, which also feeds GitHub
                                   Classroom's reporter, as that workflow
  --config FILE                    settings to use instead of grader/assignment.json`;

export async function run(args: string[], io: Io): Promise<number> {
  const text = { type: "string" } as const;
  const { values } = parseFlags(args, {
    out: text,
    "grader-action": text,
    classroom: { type: "boolean" },
    config: text,
  });
  const out = required("--out", values.out);
  const graderAction = values["grader-action"];
  if (graderAction !== undefined && !/^[\w-]+(\/[\w.-]+)+@[\w./-]+$/.test(graderAction)) {
    throw new InputError(
      `--grader-action takes OWNER/REPO@REF, such as my-org/grader@v1; not "${graderAction}".`,
    );
  }
  const settings = readSettings(values.config);
  const plan = await fullPlan(settings);
  const template = templateFiles(settings, { graderAction, classroom: values.classroom });
  const grader = bundleFiles(settings);

  const lost = (await checksOn(read("solution/Wordle.ts"), plan)).find(
    (check) => check.outcome !== "pass",
  );
  const earned = (await checksOn(makeStarter(), plan)).find(
    (check) => check.outcome !== "not-started",
  );
  const [problem] = [
    ...(lost ? [`the solution is short of full marks, first on ${lost.id}`] : []),
    ...(earned
      ? [`the starter ${earned.score > 0 ? "earns points" : "is not a clean TODO"} on ${earned.id}`]
      : []),
    ...leakedChecks(template, plan),
    ...[template, grader].flatMap((files) => [
      ...leakedAnswers(files),
      ...strayImports(files),
      ...workingScorers(files),
    ]),
  ];
  if (problem) throw new InputError(`Nothing was released: ${problem}.`);

  writeRelease(out, { template, grader });
  const checks = graderAction ? `every check, through ${graderAction}` : "the public checks only";
  io.out(
    `Wrote ${join(out, "template")}. Its workflow runs ${checks}.\nWrote ${join(out, "grader")}.\n`,
  );
  return 0;
}

async function checksOn(text: string, plan: Plan): Promise<CheckResult[]> {
  const result = await grade(() => ({ bytes: Buffer.from(text), notes: [] }), plan);
  if (result.status !== "graded") throw new Error(result.failures[0].summary);
  return result.stages.flatMap((stage) => stage.checks);
}
