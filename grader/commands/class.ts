import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { adjustmentsPath, readAdjustments } from "../course/adjustments";
import { enrol } from "../course/enrol";
import { gradesCsv, newCanvasCsv, newMoodleCsv } from "../course/gradebook";
import { findHandins } from "../course/handins";
import { Gradebook } from "../course/lms";
import {
  officialGrade,
  type Attempt,
  type GradedStudent,
  type Grading,
} from "../course/official-grade";
import { readRoster } from "../course/roster";
import { readRules } from "../course/rules";
import type { Assignment } from "../engine/assignment";
import { InputError } from "../core/errors";
import { readText, writeWhole } from "../core/files";
import { Grader } from "../engine/grader";
import { planFor } from "../engine/setup";
import { Store, STORE_FOLDER } from "../engine/store";
import { graderError } from "../engine/unrun";
import { allChecks, setUp } from "../cli/grading";
import { readResult } from "../core/read-result";
import { GRADES_FILE, recordsText, resultPath, type Grade } from "../core/records";
import { classPage } from "../report/class/page";
import { officialComment } from "../report/comments";
import { readSettings } from "../core/settings";
import { parseFlags, required, say, warn, type Io } from "../cli/command";
import { inParallel } from "../cli/parallel";
import { progress } from "../cli/progress";

export const help = ({ title }: Assignment): string => `
Usage: class DIR --out DIR [--roster CSV] [flags]

Grades every student in DIR: what "collect" wrote, a folder of clones, or one
plain folder for each username. Writes grades.csv, canvas.csv, moodle.csv,
report.html and results/.

  --roster CSV        from GitHub Classroom, Classroom 50, Canvas or Moodle
  --adjustments CSV   extensions and points by hand, if not grader/adjustments.csv
  --canvas CSV        a Canvas gradebook export to fill in
  --moodle CSV        a Moodle gradebook export to fill in
  --column NAME       the assignment's column there; ${title} unless given
  --out-of POINTS     its points there, where the export does not say
  --prefix PREFIX     to strip from the folders' names
  --jobs COUNT        submissions to grade at once; one for each core unless given
  --fresh             grade every file anew, whatever an earlier run has stored
  --require-isolation refuse to run student code without the wall of bubblewrap
  --config FILE       settings to use instead of grader/assignment.json`;

const OUTPUTS = [GRADES_FILE, "grades.csv", "canvas.csv", "moodle.csv", "report.html"];

export async function run(args: string[], io: Io, assignment: Assignment): Promise<number> {
  const text = { type: "string" } as const;
  const { values, positionals } = parseFlags(
    args,
    {
      out: text,
      roster: text,
      adjustments: text,
      canvas: text,
      moodle: text,
      column: text,
      "out-of": text,
      prefix: text,
      jobs: text,
      config: text,
      fresh: { type: "boolean" },
      "require-isolation": { type: "boolean" },
    },
    1,
  );
  const [folder, out] = [required("DIR", positionals[0]), required("--out", values.out)];
  const target = {
    column: values.column ?? assignment.title,
    outOf: positive("--out-of", values["out-of"]),
  };
  const jobs = Math.ceil(positive("--jobs", values.jobs) ?? availableParallelism());
  const settings = readSettings(values.config ?? assignment.settings);
  const sheet = adjustmentsPath(values.adjustments, settings);
  refuseToOverwrite([values.roster, sheet, values.canvas, values.moodle], folder, out);

  const rules = readRules(settings);
  const roster = values.roster === undefined ? null : readRoster(values.roster);
  const [canvas, moodle] = (["canvas", "moodle"] as const).map((lms) =>
    values[lms] === undefined ? null : new Gradebook(lms, values[lms], roster ?? [], target),
  );
  const { setup, noWall } = await setUp(assignment, allChecks(assignment, settings), io);
  if (noWall && values["require-isolation"]) {
    throw new InputError(`--require-isolation cannot be met: ${noWall}.`);
  }
  const plan = await planFor(assignment, setup);
  const usernames = new Set(roster?.map(({ username }) => username));
  const handins = findHandins(folder, {
    home: assignment.file,
    prefix: values.prefix,
    usernames,
    out,
  });
  const entries = enrol(roster ?? [], handins, readAdjustments(sheet, rules));

  warn(
    io,
    noWall
      ? `Student code runs in a restricted process, with no wall: ${noWall}.`
      : "Student code runs inside bubblewrap: no network, no files and no other process.",
  );
  const store = new Store(join(out, STORE_FOLDER), setup.checksHash, values.fresh);
  const grader = new Grader(setup, io.startWorker, store);
  const grading: Grading = {
    rules,
    hasRoster: roster !== null,
    grade: (found) => grader.grade(found),
    errorResult: (error) => graderError(setup, error),
    earlier: earlierAttempts(out),
  };
  const step = progress(io, "Graded", entries.length);
  const all = await inParallel(entries, jobs, (entry) =>
    officialGrade(entry, grading).finally(step),
  ).finally(() => grader.close());
  store.prune();

  const filled = [canvas?.fill(all), moodle?.fill(all)];
  for (const { grade, result, text } of all.filter((it) => it.grade.username)) {
    const path = join(out, resultPath(grade.username));
    writeWhole(
      `${path}.json`,
      `${JSON.stringify({ ...result, version: grade.version }, null, 1)}\n`,
    );
    writeWhole(`${path}.md`, officialComment(grade, result, assignment));
    writeWhole(`${path}.txt`, text);
  }
  writeWhole(join(out, GRADES_FILE), recordsText(all.map((it) => it.grade)));
  // The mark tells Excel that this is UTF-8.
  writeWhole(
    join(out, "grades.csv"),
    `\ufeff${gradesCsv(
      all,
      plan.stages.map(({ id }) => id),
    )}`,
  );
  writeWhole(join(out, "canvas.csv"), filled[0]?.csv ?? newCanvasCsv(all, target));
  writeWhole(join(out, "moodle.csv"), filled[1]?.csv ?? newMoodleCsv(all, target));
  writeWhole(
    join(out, "report.html"),
    classPage(
      all.map((it) => ({ ...it, name: it.student?.name ?? "" })),
      assignment,
    ),
  );

  for (const line of filled.flatMap((it) => it?.warnings ?? [])) warn(io, line);
  return summarise(all, out, io);
}

function positive(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (Number.isFinite(Number(value)) && Number(value) > 0) return Number(value);
  throw new InputError(`${flag} takes a number above 0, not "${value}".`);
}

function refuseToOverwrite(inputs: (string | undefined)[], folder: string, out: string): void {
  if (resolve(folder) === resolve(out))
    throw new InputError("--out must not be the folder of submissions itself.");
  const outputs = OUTPUTS.map((name) => resolve(out, name).toLowerCase());
  const clash = inputs.find((path) => path && outputs.includes(resolve(path).toLowerCase()));
  if (clash) throw new InputError(`${clash} would be overwritten. Move it out of ${out}.`);
}

/** Each result names its own version, so that it stands alone after a run that was cut short. */
function earlierAttempts(out: string): Grading["earlier"] {
  return (username) => {
    const path = join(out, resultPath(username));
    if (!existsSync(`${path}.json`)) return null;
    const { version = null, ...result } = readResult(`${path}.json`) as Attempt["result"] &
      Pick<Attempt, "version">;
    const text = existsSync(`${path}.txt`) ? readText(`${path}.txt`) : "";
    return result.status === "graded" ? { version, result, text } : null;
  };
}

function summarise(all: GradedStudent[], out: string, io: Io): number {
  for (const { grade, student, failed } of all) {
    if (failed || grade.onRoster === false)
      warn(io, `${grade.username || student?.name}: ${grade.notes.join(" ")}`);
  }
  const count = (status: Grade["status"]): number =>
    all.filter(({ grade }) => grade.status === status).length;
  const failures = all.filter(({ failed }) => failed).length;
  say(
    io,
    `${count("graded")} graded, ${count("not-started")} not started, ${count("missing")} missing, ${failures} with a grader error.`,
  );
  say(io, `Open ${join(out, "report.html")}. The sheets are beside it.`);
  return failures > 0 ? 1 : 0;
}
