// The staff's own sheet of extensions and decisions. The kit only ever reads it.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../core/errors";
import type { Settings } from "../core/settings";
import type { Row } from "./csv";
import { parseDeadline } from "./dates";
import type { Terms } from "./history";
import { deadlineWith, type Rules } from "./rules";
import { asNumber, asUsername, Sheet } from "./sheet";

export interface Adjustment {
  /** The file and row, for a message. */
  where: string;
  extension: number | null;
  points: number;
  reason: string;
  /** The grade stands as found, though there is work elsewhere. */
  accept: boolean;
  /** The id of the commit to grade, or its start. */
  commit: string | null;
  /** The total, which is final. */
  score: number | null;
  excused: boolean;
}

const COLUMNS = {
  username: ["username", "githubusername"],
  extension: ["extension", "deadline"],
  points: ["adjustment", "points"],
  reason: ["reason"],
  accept: ["accept", "accepted"],
  commit: ["commit"],
  score: ["score"],
  excused: ["excused", "excuse"],
};
type Field = keyof typeof COLUMNS;

const DECISIONS = ["extension", "points", "accept", "commit", "score", "excused"] as const;
const WANTED =
  "the columns username and reason, and any of extension, adjustment, accept, commit, score and excused";

/** The sheet that was named, or else adjustments.csv beside the settings, if there is one. */
export function adjustmentsPath(named: string | undefined, settings: Settings): string | undefined {
  return named ?? [join(dirname(settings.path), "adjustments.csv")].find(existsSync);
}

export function termsWith(rules: Rules, adjustment: Adjustment | undefined): Terms {
  const deadline = deadlineWith(rules, adjustment?.extension);
  return { rules, deadline, pinned: adjustment?.commit ?? null };
}

/** By username. */
export function readAdjustments(
  path: string | undefined,
  { timeZone }: Rules,
  warn: (message: string) => void,
): Map<string, Adjustment> {
  if (path === undefined) return new Map();
  const sheet = new Sheet(path, COLUMNS, WANTED);
  if (!sheet.has("username") || !DECISIONS.some((field) => sheet.has(field)))
    throw new InputError(`${path} needs ${WANTED}.`);
  // A misspelt header would lose every extension or adjustment below it.
  const misspelt = sheet.unread().find((name) => /^\W*(ext|adj|dead|due|poin)/i.test(name));
  if (misspelt) {
    throw new InputError(
      `${path} has the column "${misspelt}", which would not be read. Use ${WANTED}.`,
    );
  }
  for (const name of new Set(sheet.unread())) warn(`${path}: the column "${name}" is not read.`);

  const usernameIn = (row: Row): string => asUsername(sheet.cell(row, "username"));
  sheet.mustDiffer(sheet.rows, "username", usernameIn);
  return new Map(sheet.rows.map((row) => [usernameIn(row), adjustmentIn(sheet, row, timeZone)]));
}

function adjustmentIn(sheet: Sheet<Field>, row: Row, timeZone: string): Adjustment {
  const cell = (field: Field): string => sheet.cell(row, field);
  function number(field: Field, name: string): number | null {
    const value = asNumber(cell(field));
    if (Number.isNaN(value))
      sheet.refuse(row, `the ${name} "${cell(field)}" is not a number like 5 or 2.5`);
    return value;
  }
  function isYes(field: Field): boolean {
    if (/^(|no?|false|0|-|nein|falsch|non|faux|falso)$/i.test(cell(field))) return false;
    if (/^(y(es)?|true|1|x|ja|wahr|oui|vrai|s[ií]|verdadero)$/i.test(cell(field))) return true;
    sheet.refuse(row, `${field} takes yes or nothing, not "${cell(field)}"`);
  }

  if (!cell("username")) sheet.refuse(row, "it has no username");
  const where = sheet.where(row);
  const adjustment = {
    where,
    extension: cell("extension") ? parseDeadline(cell("extension"), timeZone, where) : null,
    points: number("points", "adjustment") ?? 0,
    reason: cell("reason"),
    accept: isYes("accept"),
    // Also from the address of the commit.
    commit:
      cell("commit")
        .replace(/^.*\/commits?\//, "")
        .toLowerCase() || null,
    score: number("score", "score"),
    excused: isYes("excused"),
  };
  const { points, reason, accept, commit, score, excused } = adjustment;
  if (commit && !/^[\da-f]{7,64}$/.test(commit))
    sheet.refuse(
      row,
      `"${cell("commit")}" is no commit id; give all of it, or its first 7 characters`,
    );
  if (score !== null && score < 0) sheet.refuse(row, "a score cannot be below 0");
  if (score !== null && excused) sheet.refuse(row, "it has a score and is excused; keep one");
  if (!reason) {
    const shown =
      points !== 0 ? "an adjustment" : commit ? "a commit" : score !== null && "a score";
    if (shown) sheet.refuse(row, `${shown} needs a reason, which the student will see`);
    if (accept || excused)
      sheet.refuse(row, `${accept ? "accept" : "excused"} needs a reason, which is never posted`);
  }
  return adjustment;
}
