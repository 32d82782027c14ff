// Gives each student their points by hand, and each marker what is left to mark.

import type { HandPoints } from "../../../core/records";
import type { Assessment } from "../grades/assess";
import type { Scored } from "../../../course/by-hand";
import type { FilledRow, Unmarked } from "./sheets";
import type { Marked } from "../grades/official-grade";
import { isTooLate } from "../../../course/rules";
import { answerOf, verdictOn } from "./verdict";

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
      const { text, id } = answerOf(it, key);
      const rows = [it.username, ...it.partners].flatMap(
        (name) => this.rowsByKey.get(`${name} ${key}`) ?? [],
      );
      const { points, comment, fault, stale } = verdictOn(it, key, maxPoints, rows);
      if (points !== null) return { ...blank, points, comment };
      for (const line of fault ? [fault] : stale) this.problems.add(line);
      if (text === "" && !fault) return { ...blank, points: 0 };
      if (!isNeeded) return blank;

      if (fault) faults.push(fault);
      else waiting.push(key);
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
    const refuse = (why: string): void =>
      void this.problems.add(`${where}: ${why}, so the row is not used.`);
    if (!this.questions.some(({ key }) => key === question))
      return refuse(`"byHand" has no question "${question}"`);

    const owner = this.owners.get(id);
    // A spreadsheet turns 007 into 7, and may turn another name into a date.
    const isMangled = !this.markers.has(username) || Number(username) === Number(owner?.username);
    const name = isMangled ? owner?.username : username;
    if (!name) return refuse(`there is no student "${username}"`);
    if (owner && ![owner.username, ...owner.partners].includes(name))
      return refuse(`it names ${name}, but its answer_id is that of ${owner.username}`);
    const key = `${name} ${question}`;
    this.rowsByKey.set(key, [...(this.rowsByKey.get(key) ?? []), row]);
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

function safeName(marker: string): string {
  return [...marker.replace(/[^\p{L}\p{N} _.@-]|^[. ]/gu, "_")].slice(0, 50).join("");
}

function same(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
