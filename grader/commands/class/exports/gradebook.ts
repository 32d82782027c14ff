// Where the grade goes in an LMS, and the import files that need no export to start from.

import { InputError } from "../../../core/errors";
import { isRecord } from "../../../core/files";
import { rounded } from "../../../core/numbers";
import type { Settings } from "../../../core/settings";
import { listed } from "../../../core/text";
import { formatCsv } from "../../../course/csv";
import type { GradedStudent } from "../grades/official-grade";

export type Lms = "canvas" | "moodle";

export interface Target {
  /** The assignment's column. */
  column: string;
  /** Its points in the gradebook, if they are not ours. */
  outOf: number | undefined;
}

export interface Import {
  csv: string;
  warnings: string[];
}

export function readTarget({ path, course }: Settings, title: string): Target {
  const form = `${path}: "gradebook" must look like { "column": "${title}", "outOf": 20 }.`;
  const gradebook = course.gradebook ?? {};
  if (!isRecord(gradebook)) throw new InputError(form);
  const { column = title, outOf, ...unknown } = gradebook;
  const isScale =
    outOf === undefined || (typeof outOf === "number" && outOf > 0 && outOf < Infinity);
  if (Object.keys(unknown).length > 0 || typeof column !== "string" || !column.trim() || !isScale)
    throw new InputError(form);
  return { column, outOf };
}

/** Null where the student must stay out of the file, since an empty cell would wipe a grade. */
export function cellFor(
  lms: Lms,
  { grade }: GradedStudent,
  outOf = grade.maxScore,
): number | "EX" | null {
  if (grade.onRoster === false) return null;
  if (grade.total === null) return grade.excused && lms === "canvas" ? "EX" : null;
  const scaled = rounded((grade.total * outOf) / grade.maxScore);
  // Moodle gives up on a whole file if one grade is out of range.
  return lms === "moodle" ? Math.min(scaled, outOf) : scaled;
}

export function newCanvasImport(all: GradedStudent[], { column, outOf }: Target): Import {
  const rows = all.flatMap((it) => {
    const { name = "", canvasId = "", id = "", login = "", email = "" } = it.student ?? {};
    const keys = [canvasId, id === email ? "" : id, login || email || (id ? "" : it.username)];
    const cell = cellFor("canvas", it, outOf);
    return cell === null ? [] : [[name, ...keys, "", cell]];
  });
  const csv = formatCsv([
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column],
    ["    Points Possible", "", "", "", "", outOf ?? all[0].grade.maxScore],
    ...rows,
  ]);
  return { csv, warnings: [] };
}

/** The teacher maps one column to Moodle's users, and one blank in that column stops the import. */
export function newMoodleImport(all: GradedStudent[], { column, outOf }: Target): Import {
  const countWith = (key: "email" | "id"): number => all.filter((it) => it.student?.[key]).length;
  const key = countWith("email") >= countWith("id") ? "email" : "id";
  const graded = all.filter((it) => cellFor("moodle", it, outOf) !== null);
  const keyless = new Set(countWith(key) > 0 ? graded.filter((it) => !it.student?.[key]) : []);
  const rows = graded
    .filter((it) => !keyless.has(it))
    .map((it) => {
      const { email = "", id = "", login = "", account = "" } = it.student ?? {};
      return [email, id, login || account || it.username, cellFor("moodle", it, outOf)];
    });
  const names = listed([...keyless].map(({ username }) => username));
  return {
    csv: formatCsv([["Email address", "ID number", "Username", column], ...rows]),
    warnings: names ? [`moodle.csv leaves out ${names}: the roster has no ${key} for them.`] : [],
  };
}
