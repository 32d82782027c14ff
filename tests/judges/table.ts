// Reads the table of stage 3d.

import { NOT_STARTED, PASS, wrong, type Verdict } from "../../grader/engine/check";
import { show } from "../../grader/engine/values";
import { EXAMPLES } from "../examples";
import { fieldsOf, marksOf } from "./scorer";
import { isPlaceholder } from "./values";

const MOST_ROWS = 40;

export interface Row {
  number: number;
  /** "GUESS/SECRET" */
  pair: string;
  marks: string;
}

export interface Table {
  /** Well formed, and the student's own. */
  rows: Row[];
  malformed: string[];
  /** About rows that are in order, but do not count. */
  notes: string[];
}

/** Null for a table that is still empty. */
export function readTable(answer: unknown): Table | null {
  const { rows } = Object(answer);
  if (isPlaceholder(rows) || rows?.length === 0) return null;
  const table: Table = { rows: [], malformed: [], notes: [] };
  if (!Array.isArray(rows)) {
    return { ...table, malformed: [`trickyPairs should be an array, but is ${show(rows)}.`] };
  }
  if (rows.length > MOST_ROWS)
    table.notes.push(`Only the first ${MOST_ROWS} rows of trickyPairs are read.`);

  for (const [index, row] of rows.slice(0, MOST_ROWS).entries()) {
    const { guess, secret, marks } = Object(row);
    const where = `Row ${index + 1} of trickyPairs`;
    const fits = (value: unknown, form: RegExp): boolean =>
      typeof value === "string" && form.test(value);
    const pair = `${show(guess)}/${show(secret)}`.replaceAll('"', "").toUpperCase();
    if (!fits(guess, /^[a-z]{5}$/i) || !fits(secret, /^[a-z]{5}$/i)) {
      table.malformed.push(
        `${where} needs a guess and a secret of five letters each: ${show(row)}.`,
      );
    } else if (!fits(marks, /^[GY-]{5}$/i)) {
      table.malformed.push(`${where} needs five marks, each G, Y or -, but has ${show(marks)}.`);
    } else if (EXAMPLES.some(({ input }) => input.toUpperCase() === pair)) {
      table.notes.push(`${where}, ${pair}, is in ASSIGNMENT.md, so it does not count.`);
    } else {
      table.rows.push({ number: index + 1, pair, marks: marks.toUpperCase() });
    }
  }
  return table;
}

export const NO_OWN_ROW = "The table has no pair of your own yet.";

export function agreesWithOwnHint(answer: unknown): Verdict {
  const table = readTable(answer);
  if (!table) return NOT_STARTED;
  if (table.malformed.length > 0) return wrong({ summary: table.malformed[0] });
  if (table.rows.length === 0) return wrong({ summary: NO_OWN_ROW, advice: table.notes });

  for (const { number, pair, marks } of table.rows) {
    const own = marksOf(fieldsOf(Object(answer).hints?.[number - 1]), marks.length);
    if (own !== null && own !== marks) {
      return wrong({
        summary: `Row ${number}, ${pair}, says ${marks}, but your own Hint gives ${own}.`,
        advice: [
          "Work that pair out on paper. Either the row is wrong, or it has found a bug in your Hint.",
        ],
      });
    }
  }
  return table.notes.length > 0 ? { outcome: "pass", notes: table.notes } : PASS;
}
