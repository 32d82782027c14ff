// Which columns of an LMS's export go into the import. Every other cell would count as a change.

import { InputError } from "../../../core/errors";
import type { Lms } from "./gradebook";
import type { People } from "../../../course/roster";

const CANVAS_IDENTITY =
  /^(student|lastname|firstname|id|sis user id|sis login id|integration id|root account|section)$/;
const MOODLE_IDENTITY = [
  "id",
  "email",
  "account",
  "login",
  "name",
  "firstName",
  "lastName",
] as const;
/** Moodle takes no worksheet without its identifier and its time, which keeps newer grades safe. */
const WORKSHEET_KEPT = /^(identifier|maximum grade|last modified \(grade\))$/;

function namesIn({ header }: People): string[] {
  return header.map((name) => name.trim().toLowerCase());
}

/** In the grading worksheet of one Moodle assignment, or else -1. */
export function maximumColumn(sheet: People): number {
  const names = namesIn(sheet);
  return names.includes("grade") ? names.indexOf("maximum grade") : -1;
}

export function identityColumns(lms: Lms, sheet: People): number[] {
  const moodles = MOODLE_IDENTITY.map((field) => sheet.indexOf(field));
  return namesIn(sheet).flatMap((name, i) => {
    const isKept =
      lms === "canvas"
        ? CANVAS_IDENTITY.test(name)
        : moodles.includes(i) || WORKSHEET_KEPT.test(name);
    return isKept ? [i] : [];
  });
}

/** One past the last if the export has no such column yet. */
export function gradeColumn(sheet: People, column: string): number {
  const { header, path } = sheet;
  const names = namesIn(sheet);
  if (maximumColumn(sheet) >= 0) return names.indexOf("grade");

  const wanted = column.trim().toLowerCase();
  const titleOf = (name: string): string =>
    name.replace(/ \((\d+|real)\)$/, "").replace(/^[^:]+: /, "");
  // Canvas ends an assignment's name with its number, and Moodle's own totals end in "total".
  const isGrade = (name: string): boolean =>
    / \(\d+\)$/.test(name) ||
    !/\((feedback|letter|percentage)\)|(current|final) (score|points|grade)$| total \(real\)$/.test(
      name,
    );
  const tests = [
    (name: string) => name === wanted,
    (name: string) => titleOf(name) === wanted,
    (name: string) => name.includes(wanted) && isGrade(name),
  ];
  for (const fits of tests) {
    const found = header.filter((_, i) => fits(names[i]));
    if (found.length === 1) return header.indexOf(found[0]);
    if (found.length > 1) {
      throw new InputError(
        `${path} has the columns "${found.join('" and "')}". Name one with --column.`,
      );
    }
  }
  return header.length;
}
