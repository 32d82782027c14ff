// The staff's own sheet of extensions and points by hand. The kit only ever reads it.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../core/errors";
import type { Settings } from "../core/settings";
import { parseDeadline } from "./dates";
import type { Rules } from "./rules";
import { asUsername, Sheet } from "./sheet";

export interface Adjustment {
  /** The file and row, for a message. */
  where: string;
  extension: number | null;
  points: number;
  reason: string;
}

const COLUMNS = {
  username: ["username", "githubusername"],
  extension: ["extension", "deadline"],
  points: ["adjustment", "points"],
  reason: ["reason"],
};

/** The sheet that was named, or else adjustments.csv beside the settings, if there is one. */
export function adjustmentsPath(named: string | undefined, settings: Settings): string | undefined {
  return named ?? [join(dirname(settings.path), "adjustments.csv")].find(existsSync);
}

/** By username. */
export function readAdjustments(
  path: string | undefined,
  { timeZone }: Rules,
): Map<string, Adjustment> {
  if (path === undefined) return new Map();
  const wanted = "the columns username, extension, adjustment and reason";
  const sheet = new Sheet(path, COLUMNS, wanted);
  if (!sheet.has("username") || !(sheet.has("extension") || sheet.has("points"))) {
    throw new InputError(`${path} needs ${wanted}.`);
  }
  // A misspelt header would lose every extension or mark below it.
  const read = (["username", "extension", "points", "reason"] as const).map((field) =>
    sheet.indexOf(field),
  );
  const stray = sheet.header.find(
    (name, i) => !read.includes(i) && /^\W*(ext|adj|dead|due|poin)/i.test(name),
  );
  if (stray)
    throw new InputError(
      `${path} has the column "${stray}", which would not be read. Use ${wanted}.`,
    );
  sheet.mustDiffer(sheet.rows, "username", (row) => asUsername(sheet.cell(row, "username")));

  return new Map(
    sheet.rows.map((row) => {
      const [username, extension, reason] = (["username", "extension", "reason"] as const).map(
        (it) => sheet.cell(row, it),
      );
      const points = sheet
        .cell(row, "points")
        .normalize("NFKC")
        .replace(/^[−–]/, "-")
        .replace(/^\((.*)\)$/, "-$1");
      if (!username) sheet.refuse(row, "it has no username");
      // Three digits after the mark could be a thousand, or a thousandth.
      if (!/^([+-]?(\d+|\d*[.,]\d\d?)(E\+?\d\d?)?)?$/i.test(points))
        sheet.refuse(row, `the adjustment "${points}" is not a number like 5 or -2.5`);
      const adjustment = {
        where: sheet.where(row),
        extension: extension ? parseDeadline(extension, timeZone, sheet.where(row)) : null,
        points: Number(points.replace(",", ".")),
        reason,
      };
      if (adjustment.points !== 0 && !reason)
        sheet.refuse(row, "an adjustment needs a reason, which the student will see");
      return [asUsername(username), adjustment];
    }),
  );
}
