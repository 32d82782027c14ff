// One student, from the roster to the page. `enrol` makes the record, and each later step fills in
// its own part: `assess` the version that counts, `Marking` the points by hand, and `addUp` the total.

import type { Copies, Grade } from "../../core/grades";
import type { Result } from "../../core/result";
import type { Adjustment } from "../../course/adjustments";
import type { Terms } from "../../course/history";
import type { RosterRow } from "../../course/roster";
import type { Handin } from "./handins/handin";

export interface Student {
  row: RosterRow | undefined;
  handin: Handin | undefined;
  /** Handins that no row claims, and whose names have this username or a partner's in them. */
  unclaimed: Handin[];
  adjustment: Adjustment | undefined;
  terms: Terms;
  /** The part that is stored, exported and posted. */
  grade: Grade;
  /** Of the version that counts, and that version's file. */
  result: Result;
  text: string;
  /** Whether the grader failed, even if an earlier result has taken the place of this one. */
  hasFailed: boolean;
  copies: Copies[];
}

/** Whether the staff have excused the student or set their total, which ends every hold. */
export function isSettled({ adjustment }: Student): boolean {
  return adjustment !== undefined && (adjustment.excused || adjustment.score !== null);
}

/** The students who have a file, and of partners only the first. */
export function authors(all: Student[]): Student[] {
  const seen = new Set<unknown>();
  return all.filter(
    ({ grade, handin, text }) =>
      text !== "" && grade.onRoster !== false && !seen.has(handin) && seen.add(handin),
  );
}
