// What the rows of the filled sheets say about one answer.

import { hashOf } from "../../../core/hash";
import type { Assessment } from "../grades/assess";
import type { FilledRow } from "./sheets";
import { asNumber } from "../../../course/sheet";

const NOT_FOUND = "(not found under its label: look for it in the student's file)";

interface Verdict {
  /** Null if no row gives any, or the rows are at fault. */
  points: number | null;
  comment: string;
  fault: string | null;
  /** A line for each row that was given for another answer. */
  stale: string[];
}

/** `all` are the rows for this student and question. */
export function verdictOn(
  it: Assessment,
  key: string,
  maxPoints: number,
  all: FilledRow[],
): Verdict {
  const { text, id, isFound } = answerOf(it, key);
  const rows = all.filter(
    (row) => row.id === id || (plain(row.answer) === plain(text) && (isFound || !row.id)),
  );
  const stale = all
    .filter((row) => !rows.includes(row))
    .map(
      ({ where }) =>
        `${where}: the answer of ${it.username} to ${key} has changed since it was marked.`,
    );
  const comment = [...new Set(rows.map((row) => row.comment).filter(Boolean))].join("\n");
  const faulty = (fault: string): Verdict => ({ points: null, comment, fault, stale });

  const given = rows
    .filter(({ points }) => points)
    .map((row) => ({ ...row, value: asNumber(row.points) ?? NaN }));
  const bad = given.find(({ value }) => !(value >= 0 && value <= maxPoints));
  if (bad)
    return faulty(
      `${bad.where}: ${it.username} has "${bad.points}" for ${key}, which takes 0 to ${maxPoints}.`,
    );
  const [first] = given;
  const other = given.find(({ value }) => value !== first.value);
  if (other)
    return faulty(
      `${first.where} gives ${it.username} ${first.value} for ${key}, but ${other.where} gives ${other.value}.`,
    );
  return { points: first?.value ?? null, comment, fault: null, stale };
}

export function answerOf(
  { handin, result }: Assessment,
  key: string,
): { text: string; id: string; isFound: boolean } {
  const answer = result.writing.find((it) => it.key === key);
  const text = answer?.found ? answer.text : NOT_FOUND;
  // The marker of an answer that was not found has read the file, so any change to that undoes the mark.
  const parts = [handin?.name, key, answer?.found ? plain(text) : result.fileHash];
  const hash = hashOf(JSON.stringify(parts));
  // The letter keeps a spreadsheet from taking it for a number.
  return {
    text,
    id: `x${hash.slice(0, 12)}`,
    isFound: answer?.found ?? false,
  };
}

/** Apart from what wrapping its lines, or a trip through a spreadsheet, does to it. */
function plain(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\s\u200b\ufeff]+/g, " ")
    .replace(/^[' ]+| $/g, "");
}
