// A CSV file as people save it: any common separator, and titles or blank rows around the header.

import { InputError } from "../core/errors";
import { readText } from "../core/files";
import { parseCsv, type Row } from "./csv";

const SEPARATORS = [",", ";", "\t", "|"];
const HEADER_WITHIN = 20;
/** With so many known names, the search ends: a student's text below it could have more. */
const SURELY_A_HEADER = 4;
const MOST_MEGABYTES = 20;

/** Without case, accents, spaces or punctuation. */
function plainName(header: string): string {
  return header
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** For each field, the headers that mean it, best first and as `plainName` gives them. */
export type Columns<Field extends string> = Record<Field, string[]>;

export class Sheet<Field extends string> {
  readonly separator: string;
  readonly header: string[];
  /** Those below the header that hold anything. */
  readonly rows: Row[];
  private readonly names: string[];

  constructor(
    readonly path: string,
    private readonly columns: Columns<Field>,
    wanted: string,
  ) {
    // Excel's note of the separator, and the fence around text copied from Markdown.
    const text = readText(path, MOST_MEGABYTES).replace(/^"?sep=."?[,;\t| ]*$|^```\w*$/gim, "");
    if (text.includes("\0"))
      throw new InputError(`${path} is not a CSV file. Save it from the spreadsheet as CSV.`);

    const known = Object.values<string[]>(columns).flat();
    let best = { matches: 0, separator: ",", row: 0 };
    for (const [row, line] of text.split("\n", HEADER_WITHIN).entries()) {
      if (best.matches >= SURELY_A_HEADER) break;
      for (const separator of SEPARATORS) {
        const names = line.split(separator).map(plainName);
        const matches = new Set(names.filter((name) => known.includes(name))).size;
        if (matches > best.matches) best = { matches, separator, row };
      }
    }
    if (best.matches === 0) throw new InputError(`${path} has no header row with ${wanted}.`);

    this.separator = best.separator;
    const [header, ...rows] = this.parse(
      "\n".repeat(best.row) + text.split("\n").slice(best.row).join("\n"),
    );
    this.header = header.cells;
    this.names = header.cells.map(plainName);
    // A header that stands again is what joining two exports leaves behind.
    this.rows = rows.filter(({ cells }) => cells.join() !== this.header.join());
    const long = this.rows.find(({ cells }) =>
      cells.slice(this.header.length).some((cell) => cell.trim()),
    );
    if (long)
      this.refuse(
        long,
        `it has more cells than the header; put quotes around a cell that holds "${this.separator}"`,
      );
  }

  indexOf(field: Field): number {
    const name = this.columns[field].find((each) => this.names.includes(each));
    if (name === undefined) return -1;
    if (this.names.indexOf(name) !== this.names.lastIndexOf(name)) {
      throw new InputError(
        `${this.path} has two columns named "${this.header[this.names.indexOf(name)]}".`,
      );
    }
    return this.names.indexOf(name);
  }

  has(field: Field): boolean {
    return this.indexOf(field) >= 0;
  }

  /** The headers that belong to no field. */
  unread(): string[] {
    const read = (Object.keys(this.columns) as Field[]).map((field) => this.indexOf(field));
    return this.header.filter((name, i) => name.trim() !== "" && !read.includes(i));
  }

  /** Without the wrappers that keep 00123 text in a spreadsheet. */
  cell({ cells }: Row, field: Field): string {
    const text = (cells[this.indexOf(field)] ?? "")
      .normalize("NFC")
      .replace(/[\u200b\ufeff]/g, "")
      .trim();
    return text.replace(/^="(.*)"$/, "$1").replace(/^'(?=[\d=+@-])/, "");
  }

  where({ number }: Row): string {
    return `${this.path}, row ${number}`;
  }

  refuse(row: Row, problem: string): never {
    throw new InputError(`${this.where(row)}: ${problem}.`);
  }

  /** Refuses two rows with one value, whatever its case. */
  mustDiffer(rows: Row[], what: string, valueOf: (row: Row) => string): void {
    const firstWith = new Map<string, Row>();
    for (const row of rows.filter(valueOf)) {
      const first = firstWith.get(valueOf(row).toLowerCase());
      if (first) this.refuse(row, `the ${what} "${valueOf(row)}" is in row ${first.number} too`);
      firstWith.set(valueOf(row).toLowerCase(), row);
    }
  }

  private parse(text: string): Row[] {
    try {
      return parseCsv(text, this.separator).filter(({ cells }) =>
        cells.some((cell) => cell.trim() !== ""),
      );
    } catch (error) {
      throw new InputError(`${this.path}: ${(error as Error).message}.`);
    }
  }
}

/** Null for an empty cell, and NaN for one that is not plainly a number. */
export function asNumber(cell: string): number | null {
  const text = cell
    .normalize("NFKC")
    .replace(/^[−–]/, "-")
    .replace(/^\((.*)\)$/, "-$1");
  if (text === "") return null;
  // Three digits after the mark could be a thousand, or a thousandth.
  const isNumber = /^[+-]?(\d+|\d*[.,]\d\d?)(E\+?\d\d?)?$/i.test(text);
  return isNumber ? Number(text.replace(",", ".")) : NaN;
}

/** Also from "@name", Brightspace's "#name", or from the address of a GitHub profile. */
export function asUsername(text: string): string {
  return text.replace(/^[@#]|^(https?:\/\/)?(www\.)?github\.com\/|\/$/gi, "").toLowerCase();
}
