// Fills one column of a gradebook that was exported from Canvas or Moodle, and keeps the rest.

import { InputError } from "../core/errors";
import { formatCsv, type Row } from "./csv";
import { forMoodle, scaled, type Target } from "./gradebook";
import type { GradedStudent } from "./official-grade";
import { isCanvas, readPeople, studentIn, studentRows, type People, type Student } from "./roster";

/** Which field of the export may be compared with which of the roster. Never a name. */
const JOINS: [keyof Student, keyof Student][] = [
  ["canvasId", "canvasId"],
  ["id", "id"],
  ["email", "email"],
  ["login", "login"],
  ["login", "id"],
];

export class Gradebook {
  private readonly sheet: People;
  private readonly column: number;
  private readonly pointsRow: Row | undefined;
  private readonly outOf: number | undefined;
  private readonly matches: Map<Row, Student>;

  /** Reads and joins at once, so that a bad export is refused before any grading. */
  constructor(
    private readonly lms: "canvas" | "moodle",
    path: string,
    roster: Student[],
    private readonly target: Target,
  ) {
    this.sheet = readPeople(path);
    if (lms === "canvas" && !isCanvas(this.sheet)) {
      throw new InputError(
        `${path} is not a Canvas export: it needs the columns ID, SIS Login ID and Section.`,
      );
    }
    this.pointsRow = this.sheet.rows.find(({ cells }) =>
      cells.some((it) => /^\s*points\s+possible\s*$/i.test(it)),
    );
    this.column = this.findColumn();
    this.matches = this.join(roster);
    this.outOf = this.findScale();
  }

  fill(all: GradedStudent[]): { csv: string; warnings: string[] } {
    const { sheet, column, pointsRow, target } = this;
    const possible = pointsRow?.cells[column]?.trim() ?? "";
    const outOf = this.outOf ?? all[0].grade.maxScore;
    const decimalMark =
      possible.includes(",") || (this.lms === "canvas" && !possible && sheet.separator === ";")
        ? ","
        : ".";
    const byStudent = new Map(all.map((it) => [it.student, it]));

    const written = new Map<Row, number>(pointsRow && !possible ? [[pointsRow, outOf]] : []);
    const name = sheet.header[column] ?? `${target.column}, which is new`;
    const warnings = [`${sheet.path}: filled the column ${name}, out of ${outOf}.`];
    for (const row of studentRows(sheet)) {
      const student = this.matches.get(row);
      const graded = student && byStudent.get(student);
      const left = (why: string): number =>
        warnings.push(
          `${sheet.where(row)}, ${studentIn(sheet, row).name}: ${why}; left as it was.`,
        );
      if (!graded) left("matches no one on the roster");
      else if (graded.grade.total === null) left("has no grade");
      else if (/^ex$/i.test(row.cells[column]?.trim() ?? "")) left("is excused");
      else
        written.set(row, this.lms === "moodle" ? forMoodle(graded, outOf) : scaled(graded, outOf));
    }
    const matched = new Set(this.matches.values());
    for (const { student } of all) {
      if (student && !matched.has(student))
        warnings.push(`${student.username || student.name} is not in ${sheet.path}.`);
    }

    const header = column < sheet.header.length ? sheet.header : [...sheet.header, target.column];
    const rows = sheet.rows.map((row) =>
      header.map((_, i) =>
        i === column && written.has(row)
          ? String(written.get(row)).replace(".", decimalMark)
          : (row.cells[i] ?? ""),
      ),
    );
    return { csv: formatCsv([header, ...rows], sheet.separator), warnings };
  }

  /** Undefined where our own points may stand. Moodle's export never gives the scale. */
  private findScale(): number | undefined {
    const { sheet, column, target } = this;
    const stated = Number(this.pointsRow?.cells[column]?.normalize("NFKC").replace(",", "."));
    if (stated > 0 && Number.isFinite(stated)) return stated;
    if (target.outOf === undefined && this.lms === "canvas" && column < sheet.header.length) {
      throw new InputError(
        `${sheet.path} has no Points Possible for "${sheet.header[column]}". Give them with --out-of.`,
      );
    }
    return target.outOf;
  }

  /** One past the last if the export has no such column yet. */
  private findColumn(): number {
    const { header, path } = this.sheet;
    const wanted = this.target.column.toLowerCase();
    const titleOf = (name: string): string =>
      name.replace(/ \((\d+|real)\)$/, "").replace(/^[^:]+: /, "");
    const names = header.map((name) => name.trim().toLowerCase());
    const isGrade = (name: string): boolean =>
      !/\((feedback|letter|percentage)\)|(current|final) (score|points|grade)/.test(name);
    const tests = [
      (name: string) => name === wanted,
      (name: string) => titleOf(name) === wanted,
      (name: string) => name.includes(wanted) && isGrade(name),
    ];

    for (const fits of tests) {
      const found = header.filter((_, i) => fits(names[i]));
      if (found.length === 1) return header.indexOf(found[0]);
      if (found.length > 1)
        throw new InputError(
          `${path} has the columns "${found.join('" and "')}". Name one with --column.`,
        );
    }
    return header.length;
  }

  /** By the one pair of columns that matches most, since two kinds of id can share a number. */
  private join(roster: Student[]): Map<Row, Student> {
    const { sheet } = this;
    const rows = studentRows(sheet);
    const people = new Map(rows.map((row) => [row, studentIn(sheet, row)]));
    const joins = JOINS.map(([theirs, ours]) => {
      const byKey = new Map(
        roster.filter((it) => it[ours]).map((it) => [it[ours].toLowerCase(), it]),
      );
      const keyOf = (row: Row): string => people.get(row)?.[theirs] ?? "";
      const pairs = rows.flatMap((row) =>
        [byKey.get(keyOf(row).toLowerCase()) ?? []].flat().map((it) => [row, it] as const),
      );
      return { theirs, keyOf, pairs };
    });
    const best = joins.reduce((a, b) => (b.pairs.length > a.pairs.length ? b : a));
    if (best.pairs.length === 0)
      throw new InputError(
        `No id or email in ${sheet.path} is on the roster. Give a --roster that has them.`,
      );
    sheet.mustDiffer(rows, best.theirs, best.keyOf);
    return new Map(best.pairs);
  }
}
