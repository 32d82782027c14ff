// The flags of `class`, and all that they name. Whatever is unusable is found before any grading.

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { InputError } from "../../core/errors";
import { GRADES_FILE, readGrades, type Grade } from "../../core/records";
import { readSettings, type Settings } from "../../core/settings";
import { adjustmentsPath, readAdjustments } from "../../course/adjustments";
import { readByHand, type Scored } from "../../course/by-hand";
import { enrol, type Entry } from "./handins/enrol";
import { readTarget, type Target } from "./exports/gradebook";
import { findHandins } from "./handins/layouts";
import { Gradebook } from "./exports/lms";
import { readFilledRows, type FilledRow } from "./marking/sheets";
import { leftOut } from "../../course/repositories";
import { readRoster } from "../../course/roster";
import { readRules, type Rules } from "../../course/rules";
import type { Assignment } from "../../engine/assignment";
import { refuseClashes } from "./paths";
import { parseFlags, required, warn, type Io } from "../../cli/command";

export interface ClassInputs {
  out: string;
  jobs: number;
  isFresh: boolean;
  requiresIsolation: boolean;
  settings: Settings;
  rules: Rules;
  questions: Scored[];
  hasRoster: boolean;
  entries: Entry[];
  target: Target;
  canvas: Gradebook | null;
  moodle: Gradebook | null;
  marks: string | undefined;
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
  const defaults = readTarget(settings, assignment.title);
  const target = {
    column: values.column ?? defaults.column,
    outOf: positive("--out-of", values["out-of"]) ?? defaults.outOf,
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
  const questions = readByHand(settings, assignment);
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
  const entries = enrol(roster, handins, readAdjustments(sheet, rules, tell));
  const used = new Set(entries.map(({ handin }) => handin));
  const left = handins.filter((handin) => !used.has(handin));
  if (left.length > 0) tell(leftOut(left));
  return {
    out,
    jobs,
    isFresh: values.fresh ?? false,
    requiresIsolation: values["require-isolation"] ?? false,
    settings,
    rules,
    questions,
    hasRoster: roster.length > 0,
    entries,
    target,
    canvas,
    moodle,
    marks,
    filledRows,
    pastTerm:
      earlier === undefined
        ? null
        : { folder: earlier, grades: readGrades(join(earlier, GRADES_FILE)) },
  };
}

function positive(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (Number.isFinite(Number(value)) && Number(value) > 0) return Number(value);
  throw new InputError(`${flag} takes a number above 0, not "${value}".`);
}
