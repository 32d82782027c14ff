import { publicSuite } from "../../tests/suite";
import { makePlan, type Plan } from "../engine/points";
import { InputError } from "../core/errors";
import { writeWhole } from "../core/files";
import { gradePath, graderError } from "../engine/grade-file";
import { markdownReport } from "../report/markdown";
import { CLASSROOM50_VARIABLES, classroom50Report, classroomReport } from "../report/platforms";
import { textReport, wantsColour } from "../report/text";
import type { Result, SuiteName } from "../core/result";
import { readSettings, type Settings } from "../core/settings";
import { oneOf, parseFlags, warn, type Command, type Io } from "../cli/command";

const FORMATS = {
  text: (result: Result, io: Io) => textReport(result, wantsColour(io.env, io.outIsTerminal)),
  json: (result: Result) => `${JSON.stringify(result, null, 2).replaceAll("##[", "#\\u0023[")}\n`,
  markdown: (result: Result) => markdownReport(result),
  classroom: classroomReport,
  classroom50: (result: Result, io: Io) => classroom50Report(result, io.env),
};

/** Absent in the student's template, which has no hidden checks. */
export type FullPlan = (settings: Settings) => Promise<Plan>;

export async function gradeWith(
  path: string,
  settings: Settings,
  fullPlan?: FullPlan,
): Promise<Result> {
  const publicPlan = makePlan(publicSuite, settings);
  try {
    return await gradePath(path, fullPlan ? await fullPlan(settings) : publicPlan);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const maxScore = publicPlan.maxScore + publicPlan.unseenPoints;
    return { ...graderError(publicPlan, error), suite: "full", maxScore, unseenPoints: 0 };
  }
}

export function gradeCommand(fullPlan?: FullPlan): Command {
  const suites: SuiteName[] = fullPlan ? ["full", "public"] : ["public"];
  return {
    help: `
Usage: grade [PATH] [--suite ${suites.join("|")}] [--format FORMAT]

Grades a Wordle.ts, a folder that holds one, or a checkout that holds
starter/Wordle.ts. PATH is starter/ unless given.

  --suite NAME      ${suites[0]} unless given
  --format FORMAT   ${Object.keys(FORMATS).join(", ")}
  --markdown FILE   also write the Markdown report to this file
  --config FILE     settings to use instead of grader/assignment.json`,

    async run(args, io) {
      const { values, positionals } = parseFlags(
        args,
        {
          suite: { type: "string", default: suites[0] },
          format: { type: "string", default: "text" },
          markdown: { type: "string" },
          config: { type: "string" },
        },
        1,
      );
      const suite = oneOf("suite", values.suite, suites);
      const format = oneOf(
        "format",
        values.format,
        Object.keys(FORMATS) as (keyof typeof FORMATS)[],
      );
      const unset = Object.values(CLASSROOM50_VARIABLES).filter((name) => !io.env[name]);
      if (format === "classroom50" && unset.length > 0) {
        warn(
          io,
          `Classroom 50 would refuse this result, since these are not set: ${unset.join(", ")}.`,
        );
      }

      const path = positionals[0] ?? "starter";
      const result = await gradeWith(
        path,
        readSettings(values.config),
        suite === "full" ? fullPlan : undefined,
      );
      io.out(FORMATS[format](result, io));
      if (values.markdown) writeWhole(values.markdown, markdownReport(result));
      return result.status === "grader-error" ? 1 : 0;
    },
  };
}
