// The steps of the GitHub Action. Its inputs arrive as INPUT_* variables.

import { appendFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeWhole } from "../core/files";
import { classroomReport } from "../report/platforms";
import { textReport } from "../report/text";
import { readSettings } from "../core/settings";
import { oneOf, parseFlags, type Command } from "../cli/command";
import * as comment from "./comment";
import { gradeWith, type FullPlan } from "./grade";

export function actionCommand(fullPlan?: FullPlan): Command {
  return {
    help: "Usage: action\n\nOne step of the GitHub Action. See action.yml.",
    async run(args, io) {
      parseFlags(args, {});
      const { INPUT_COMMAND, INPUT_PATH, INPUT_RESULT, RUNNER_TEMP, GITHUB_OUTPUT } = io.env;
      // Outside the checkout, where a student could have committed a result.
      const file = INPUT_RESULT || join(RUNNER_TEMP ?? tmpdir(), "wordle-result.json");
      if (oneOf("command", INPUT_COMMAND || "grade", ["grade", "comment"]) === "comment") {
        return comment.run([file], io);
      }

      const result = await gradeWith(INPUT_PATH || ".", readSettings(), fullPlan);
      writeWhole(file, JSON.stringify(result, null, 2));
      io.out(textReport(result));
      const outputs = {
        result: file,
        status: result.status,
        score: result.score ?? "",
        "max-score": result.maxScore,
        classroom: classroomReport(result).trim(),
      };
      const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
      if (GITHUB_OUTPUT) appendFileSync(GITHUB_OUTPUT, lines.join(""));
      return result.status === "grader-error" ? 1 : 0;
    },
  };
}
