// The flags of `class`, and all that they name. Whatever is unusable is found before any grading.

import { availableParallelism } from "node:os";
import { parseFlags, required, warn, type Io } from "../../cli/command";
import { allChecks } from "../../cli/grading";
import { InputError } from "../../core/errors";
import { readGrades, type Grade } from "../../core/grades";
import { readSettings, type Settings } from "../../core/settings";
import { adjustmentsPath, readAdjustments } from "../../course/adjustments";
import { leftOut } from "../../course/repositories";
import { readRoster } from "../../course/roster";
import { readRules, scoredQuestions, type ScoredQuestion } from "../../course/rules";
import type { Assignment } from "../../engine/assignment";
import { emptyResult } from "../../engine/plan";
import { Gradebook } from "./exports/gradebook";
import type { Target } from "./exports/lms";
import { enrol } from "./handins/enrol";
import { findHandins } from "./handins/layouts";
import { readFilledRows, type FilledRow } from "./marking/sheets";
import { refuseClashes } from "./paths";
import type { Student } from "./student";

export interface ClassInputs {
  out: string;
  jobs: number;
  isFresh: boolean;
  requiresIsolation: boolean;
  settings: Settings;
  questions: ScoredQuestion[];
  students: Student[];
  target: Target;
  canvas: Gradebook | null;
  moodle: Gradebook | null;
  /** Of --marks. */
  filledFolder: string | undefined;
  filledRows: FilledRow[];
  pastTerm: { folder: string; grades: Grade[] } | null;
}

const text = { type: "string" } as const;
const FLAGS = {
  out: text,
  roster: text,
  adjustments: text,
  canvas: text,
  moodle: text,
  column: text,
  "out-of": text,
  marks: text,
  earlier: text,
  prefix: text,
  jobs: text,
  config: text,
  fresh: { type: "boolean" },
  "require-isolation": { type: "boolean" },
} as const;

export function readClassInputs(args: string[], io: Io, assignment: Assignment): ClassInputs {
  const { values, positionals } = parseFlags(args, FLAGS, 1);
  const { marks, earlier, prefix } = values;
  const [folder, out] = [required("DIR", positionals[0]), required("--out", values.out)];
  const jobs = Math.ceil(positive("--jobs", values.jobs) ?? availableParallelism());
  const settings = readSettings(values.config ?? assignment.settings);
  const { gradebook } = settings.course;
  const target = {
    column: values.column ?? gradebook?.column ?? assignment.title,
    outOf: positive("--out-of", values["out-of"]) ?? gradebook?.outOf,
  };
  const sheet = adjustmentsPath(values.adjustments, settings);
  refuseClashes({ folder, out, marks, earlier }, [
    values.roster,
    sheet,
    values.canvas,
    values.moodle,
  ]);

  const tell = (line: string): void => warn(io, line);
  const rules = readRules(settings);
  const questions = scoredQuestions(settings, assignment);
  const roster = values.roster === undefined ? [] : readRoster(values.roster);
  const [canvas, moodle] = (["canvas", "moodle"] as const).map((lms) =>
    values[lms] === undefined ? null : new Gradebook(lms, values[lms], roster, target),
  );
  const usernames = new Set(roster.flatMap((it) => [it.username, it.repository]).filter(Boolean));
  const layout = { home: assignment.file, prefix, usernames, out, rules, now: io.clock.now() };
  const filledRows = marks === undefined ? [] : readFilledRows(marks, tell);
  if (filledRows.length > 0 && questions.length === 0)
    throw new InputError(`${marks} holds marks, but ${settings.path} has no "byHand".`);
  const handins = findHandins(folder, layout);
  const nothing = emptyResult({ ...allChecks(assignment, settings), checksHash: "" });
  const students = enrol(roster, handins, readAdjustments(sheet, rules, tell), rules, nothing);
  const used = new Set(students.map(({ handin }) => handin));
  const left = handins.filter((handin) => !used.has(handin));
  if (left.length > 0) tell(leftOut(left));
  return {
    out,
    jobs,
    isFresh: values.fresh ?? false,
    requiresIsolation: values["require-isolation"] ?? false,
    settings,
    questions,
    students,
    target,
    canvas,
    moodle,
    filledFolder: marks,
    filledRows,
    pastTerm: earlier === undefined ? null : { folder: earlier, grades: readGrades(earlier) },
  };
}

function positive(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (Number.isFinite(Number(value)) && Number(value) > 0) return Number(value);
  throw new InputError(`${flag} takes a number above 0, not "${value}".`);
}
