import { InputError } from "../core/errors";

export interface Row {
  /** As a spreadsheet would number it. */
  number: number;
  cells: string[];
}

/** A quote that does not open a cell is plain text, as it is in a spreadsheet. */
export function parseCsv(text: string, separator: string): Row[] {
  const rows: Row[] = [];
  let cells: string[] = [];
  let cell = "";
  let state: "start" | "plain" | "quoted" = "start";

  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (state === "quoted") {
      if (character !== '"') cell += character;
      else if (text[i + 1] === '"') cell += text[i++];
      else state = "plain";
    } else if (character === separator || character === "\n") {
      cells.push(cell);
      [cell, state] = ["", "start"];
      if (character === "\n") {
        rows.push({ number: rows.length + 1, cells });
        cells = [];
      }
    } else if (character === '"' && state === "start") {
      [cell, state] = ["", "quoted"];
    } else {
      cell += character;
      if (character !== " ") state = "plain";
    }
  }
  if (state === "quoted")
    throw new InputError(`row ${rows.length + 1} opens a quote that is never closed`);
  if (cell !== "" || cells.length > 0 || state === "plain")
    rows.push({ number: rows.length + 1, cells: [...cells, cell] });
  return rows;
}

export type Cell = string | number | null;

export function formatCsv(rows: Cell[][], separator = ","): string {
  function format(cell: Cell): string {
    let text = String(cell ?? "");
    // A spreadsheet would run this as a formula. A lone dash is Moodle's "no grade".
    if (/^\s*[=+\-@]|^[\t\r]/.test(text) && !/^(-|[+-]?\d[\d.,]*)$/.test(text)) text = `'${text}`;
    // Also for the separators that a spreadsheet in another language would split on.
    const needsQuotes = /[",;\t\r\n]/.test(text);
    return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  }
  return rows.map((cells) => `${cells.map(format).join(separator)}\r\n`).join("");
}
