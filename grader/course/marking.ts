// Joins the filled sheets to the answers that they were given for.

import { createHash } from "node:crypto";
import type { HandPoints } from "../core/records";
import type { Assessment } from "./assess";
import type { Scored } from "./by-hand";
import type { FilledRow, Unmarked } from "./marking-sheets";
import type { Marked } from "./official-grade";
import { isTooLate } from "./rules";
import { asNumber } from "./sheet";

const NOT_FOUND = "(not found under its label: look for it in the student's file)";

export class Marking {
  /** By marker. A pair's answer is there once. */
  readonly unmarked = new Map<string, Map<string, Unmarked>>();
  /** What is wrong with the sheets, each with its row. */
  readonly problems = new Set<string>();
  private readonly rowsByKey = new Map<string, FilledRow[]>();
  private readonly markers = new Map<string, string>();
  /** The student whose answer each id stands for now. */
  private readonly owners = new Map<string, Assessment>();

  constructor(
    private readonly questions: Scored[],
    rows: FilledRow[],
    private readonly all: Assessment[],
    private readonly hasRoster: boolean,
  ) {
    const hasMarkers = all.some(({ student }) => student?.marker);
    for (const it of all.filter((it) => !this.isStray(it))) {
      const name = safeName(it.student?.marker || (hasMarkers ? "unassigned" : "all"));
      const marker = [...this.unmarked.keys()].find((other) => same(other, name)) ?? name;
      this.markers.set(it.username, marker);
      const isNamed = it.student?.marker || !hasMarkers;
      if (questions.length > 0 && isNamed && !this.unmarked.has(marker))
        this.unmarked.set(marker, new Map());
      for (const { key } of questions) this.owners.set(answerOf(it, key).id, it);
    }
    for (const row of rows) this.file(row);
  }

  pointsOf(it: Assessment): Marked {
    const marker = this.markerOf(it);
    const isNeeded = !(
      it.adjustment?.excused ||
      (it.adjustment?.score ?? null) !== null ||
      isTooLate(it.terms.rules, it.daysLate)
    );
    const [waiting, faults]: string[][] = [[], []];
    const byHand = this.questions.map(({ key, title, maxPoints }): HandPoints => {
      const blank = { question: key, title, points: null, maxPoints, comment: "", marker };
      if (it.result.status !== "graded") return blank;
      const { text, id, isEmpty } = answerOf(it, key);
      const { points, comment, fault, stale } = this.verdict(it, key, maxPoints);
      if (points !== null || (isEmpty && !fault)) return { ...blank, points: points ?? 0, comment };
      if (!isNeeded) return blank;

      if (fault) faults.push(fault);
      else waiting.push(key);
      for (const line of fault ? [fault] : stale) this.problems.add(line);
      if (!fault && !this.isStray(it)) {
        const sheet = this.unmarked.get(marker) ?? new Map();
        const row = { username: it.username, question: key, answer: text, maxPoints, id };
        this.unmarked.set(marker, sheet.has(id) ? sheet : sheet.set(id, row));
      }
      return blank;
    });

    if (faults.length > 0)
      return { byHand, hold: { kind: "marking", reason: faults[0], remedy: "Correct the sheet." } };
    const reason = `Not marked yet: ${waiting.join(", ")}.`;
    const remedy = this.isStray(it)
      ? "Put the student on the roster."
      : `Fill in marking/${marker}.csv, and move it to the folder of --marks.`;
    return { byHand, hold: waiting.length > 0 ? { kind: "marking", reason, remedy } : null };
  }

  /** Files a row under its student and question, or says why it is no one's. */
  private file(row: FilledRow): void {
    const { where, username, question, id } = row;
    const owner = this.owners.get(id);
    const isKnown = this.markers.has(username);
    const name = isKnown ? username : owner?.username;
    if (!this.questions.some(({ key }) => key === question))
      this.problems.add(
        `${where}: "byHand" has no question "${question}", so the row is not used.`,
      );
    else if (!name)
      this.problems.add(`${where}: there is no student "${username}", so the row is not used.`);
    else {
      const key = `${name} ${question}`;
      this.rowsByKey.set(key, [...(this.rowsByKey.get(key) ?? []), row]);
    }
  }

  private verdict(
    it: Assessment,
    key: string,
    maxPoints: number,
  ): { points: number | null; comment: string; fault: string | null; stale: string[] } {
    const { text, id, isFound } = answerOf(it, key);
    const all = [it.username, ...it.partners].flatMap(
      (name) => this.rowsByKey.get(`${name} ${key}`) ?? [],
    );
    const rows = all.filter(
      (row) => row.id === id || (plain(row.answer) === plain(text) && (isFound || !row.id)),
    );
    const stale = all
      .filter((row) => !rows.includes(row))
      .map(
        ({ where }) =>
          `${where}: the answer of ${it.username} to ${key} has changed since it was marked.`,
      );
    const given = rows
      .filter(({ points }) => points)
      .map((row) => ({ ...row, value: asNumber(row.points) ?? NaN }));
    const bad = given.find(({ value }) => !(value >= 0 && value <= maxPoints));
    const other = given.find(({ value }) => value !== given[0].value);
    const fault = bad
      ? `${bad.where}: ${it.username} has "${bad.points}" for ${key}, which takes 0 to ${maxPoints}.`
      : other
        ? `${given[0].where} gives ${it.username} ${given[0].value} for ${key}, but ${other.where} gives ${other.value}.`
        : null;
    const comment = [...new Set(rows.map((row) => row.comment).filter(Boolean))].join("\n");
    return { points: fault ? null : (given[0]?.value ?? null), comment, fault, stale };
  }

  /** Partners go to one marker: that of the first of them who has one. */
  private markerOf(it: Assessment): string {
    const first =
      it.partners.length > 0
        ? this.all.find(({ handin, student }) => handin === it.handin && student?.marker)
        : undefined;
    return this.markers.get((first ?? it).username) ?? "";
  }

  private isStray({ student }: Assessment): boolean {
    return this.hasRoster && !student;
  }
}

function answerOf(
  { handin, result }: Assessment,
  key: string,
): { text: string; id: string; isFound: boolean; isEmpty: boolean } {
  const answer = result.writing.find((it) => it.key === key);
  const text = answer?.found ? answer.text : NOT_FOUND;
  // The marker of an answer that was not found has read the file, so any change to that undoes the mark.
  const parts = [handin?.name, key, answer?.found ? plain(text) : result.fileHash];
  const hash = createHash("sha256").update(JSON.stringify(parts)).digest("hex");
  // The letter keeps a spreadsheet from taking it for a number.
  return {
    text,
    id: `x${hash.slice(0, 12)}`,
    isFound: answer?.found ?? false,
    isEmpty: text === "",
  };
}

/** Apart from what wrapping its lines, or a trip through a spreadsheet, does to it. */
function plain(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\s\u200b\ufeff]+/g, " ")
    .replace(/^[' ]+| $/g, "");
}

function safeName(marker: string): string {
  return [...marker.replace(/[^\p{L}\p{N} _.@-]|^[. ]/gu, "_")].slice(0, 50).join("");
}

function same(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
