// Every file that `class` writes.

import { extname } from "node:path";
import { GRADES_FILE, recordsText, resultPath, stemOf, type Copies } from "../../core/records";
import { changesCsv, type Change } from "./grades/changes";
import { copiesCsv } from "./copies/copies";
import { droppedFiles } from "../../course/earlier-run";
import { gradesCsv } from "./exports/grades-sheet";
import type { Marking } from "./marking/marking";
import { blankSheet, MARKING_FOLDER, untouchedSheets } from "./marking/sheets";
import type { GradedStudent } from "./grades/official-grade";
import { replaceOutputs } from "./out-folder";
import type { Assignment } from "../../engine/assignment";
import { STORE_FOLDER } from "../../workers/store";
import { classPage } from "./page/page";
import { officialComment } from "../../report/official-comment";

export const OUTPUT_FOLDERS = ["results", "code", MARKING_FOLDER, STORE_FOLDER];
export const OUTPUT_FILES = [
  GRADES_FILE,
  ...["grades", "canvas", "moodle", "changes", "copies"].map((name) => `${name}.csv`),
  "report.html",
];

export interface Outcome {
  all: GradedStudent[];
  stageIds: string[];
  /** Null in the first run into this folder. */
  changes: Change[] | null;
  copies: Copies[];
  marking: Marking;
  /** The files to import. */
  canvas: string;
  moodle: string;
  pageScript: string;
}

/** Tells Excel that a file is UTF-8. */
const BOM = "\ufeff";

export function writeOutputs(
  { out, marks }: { out: string; marks: string | undefined },
  outcome: Outcome,
  assignment: Assignment,
): void {
  const usernames = outcome.all.map(({ username }) => username);
  const ending = extname(assignment.file);
  replaceOutputs(out, filesOf(outcome, assignment), () => [
    // Asked again now, since a marker may have saved a sheet while the class was being graded.
    ...untouchedSheets(out, marks),
    ...droppedFiles(out, usernames, ending),
    ...usernames.map((username) => `code/${stemOf(username)}${ending}`),
  ]);
}

/** One at a time, so that a large class's are never all in memory. */
function* filesOf(outcome: Outcome, assignment: Assignment): Generator<[string, string]> {
  const { all, copies } = outcome;
  for (const { grade, result, text } of all.filter(({ username }) => username)) {
    const path = resultPath(grade.username);
    yield [`${path}.json`, `${JSON.stringify({ ...result, version: grade.version }, null, 1)}\n`];
    yield [`${path}.md`, officialComment([{ grade, result }], assignment)];
    yield [`${path}.txt`, text];
  }
  for (const { username, text } of authors(all))
    yield [`code/${stemOf(username)}${extname(assignment.file)}`, text];
  for (const [marker, unmarked] of outcome.marking.unmarked) {
    const place = (key: string): number => assignment.questions.findIndex((it) => it.key === key);
    const rows = [...unmarked.values()].sort((a, b) => place(a.question) - place(b.question));
    yield [`${MARKING_FOLDER}/${marker}.csv`, BOM + blankSheet(rows)];
  }
  yield ["grades.csv", BOM + gradesCsv(all, outcome.stageIds)];
  yield ["changes.csv", BOM + changesCsv(outcome.changes ?? [])];
  yield ["copies.csv", BOM + copiesCsv(copies)];
  yield ["canvas.csv", outcome.canvas];
  yield ["moodle.csv", outcome.moodle];

  const copiesOf = new Map<string, Copies[]>();
  for (const set of copies)
    for (const name of set.usernames) copiesOf.set(name, [...(copiesOf.get(name) ?? []), set]);
  const reported = all.map(({ grade, result, text }) => ({
    name: grade.name,
    grade,
    result,
    text,
    copies: copiesOf.get(grade.username) ?? [],
  }));
  yield ["report.html", classPage(reported, assignment, outcome.pageScript)];
  yield [GRADES_FILE, recordsText({ students: all.map(({ grade }) => grade) })];
}

/** The students who have a file, and of partners only the first. */
export function authors(all: GradedStudent[]): GradedStudent[] {
  const seen = new Set<unknown>();
  return all.filter(
    ({ grade, handin, text }) =>
      text !== "" && grade.onRoster !== false && !seen.has(handin) && seen.add(handin),
  );
}
