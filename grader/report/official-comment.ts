// The comment with the official grade, which says how it came about.

import type { Grade } from "../core/records";
import type { Result } from "../core/result";
import { clip } from "../core/text";
import { showTime } from "../core/time-zone";
import type { Assignment } from "../engine/assignment";
import { basisOf, sumRows } from "./grade-sum";
import { feedback } from "./markdown";
import { code, prose, table } from "./markup";
import { headline } from "./words";

/** Three of them, escaped, still fit into one comment beside the feedback. */
const LONGEST_COMMENT = 3000;

export interface Official {
  grade: Grade;
  result: Result;
}

/** For one student, or for the partners who share a repository. These see only what is the same for all. */
export function officialComment(partners: Official[], assignment: Assignment): string {
  // A version with an extension would give that extension away.
  const shown = partners
    .filter(({ grade }) => grade.total !== null || partners.length === 1)
    .reduce((a, b) => ((b.grade.deadline ?? "") < (a.grade.deadline ?? "") ? b : a));
  const { grade, result } = shown;
  const hasOneTotal = partners.every((it) => it.grade.total === grade.total);
  const others = partners.map((it) => rowsOf(it).map(String));
  const isShared = (row: string[]): boolean => others.every((rows) => rows.includes(String(row)));
  const rows = rowsOf(shown).filter((row) => isShared(row) || !isPersonal(row));
  const names = prose(partners.map((it) => it.grade.username).join(", "));
  const isSameForAll = partners.every((it) => isShared(["Why", prose(whyOf(it.grade))]));

  const paragraphs = [
    `## ${hasOneTotal ? titleOf(shown) : `Official score of the file: ${grade.rawScore ?? "none"} / ${grade.maxScore}`}`,
    table([partners.length > 1 ? "Students" : "Student", names], rows, ["---", "---"]),
    ...(hasOneTotal ? [] : ["Each partner's own total is in the course's gradebook."]),
    ...remarksOn(isSameForAll ? grade : { ...grade, uncounted: null }),
    ...grade.byHand
      .filter((it) => it.comment)
      .map((it) => `**${prose(it.title)}:** ${paragraph(it.comment)}`),
    ...feedback(result, assignment),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

/** The figure in the heading of such a comment, as "94 / 100". */
export function totalIn(comment: string): string {
  return /^## Official .*: (.*\S)/m.exec(comment)?.[1] ?? "a grade";
}

function isPersonal([label]: string[]): boolean {
  return /^(Deadline|Why|Late penalty|Adjustment|Set by the staff|\*\*Total\*\*)$/.test(label);
}

function titleOf({ grade, result }: Official): string {
  if (grade.total !== null) return `Official grade: ${grade.total} / ${grade.maxScore}`;
  if (grade.excused) return "No grade: excused";
  return grade.held && result.status !== "grader-error"
    ? "No official grade yet"
    : headline(result);
}

function rowsOf({ grade, result }: Official): string[][] {
  const { deadline, version, timeZone } = grade;
  const time = (iso: string): string => code(showTime(Date.parse(iso), timeZone));
  const pushed =
    version?.pushedAt && `${time(version.pushedAt)}, which is ${code(version.pushedAt)}`;
  const rows = [
    ["Deadline", deadline && time(deadline)],
    ["Commit", version && code(version.commit)],
    ["Why", prose(whyOf(grade))],
    ["Pushed", version && (pushed || "not known, so the commit date counts")],
    ["Commit date", version?.committedAt && code(version.committedAt)],
    ...sumRows(grade, result).map(({ label, value }) => {
      if (label === "Total") return ["**Total**", `**${value}**`];
      // The penalty is in our own words, and escaping would only make them harder to read as text.
      return [prose(label), label === "Late penalty" ? value : prose(value)];
    }),
  ];
  return rows.filter((row): row is string[] => Boolean(row[1]));
}

function whyOf(grade: Grade): string {
  const reason = grade.basis === "pinned" ? grade.adjustmentReason : "";
  return `${basisOf(grade) ?? ""} ${reason}`;
}

function remarksOn({ uncounted, branches, timeZone }: Grade): string[] {
  const remarks = branches.map(
    (name) =>
      `⚠️ There is newer work on the branch ${code(name)}. It was not merged into the default branch, so it does not count.`,
  );
  if (!uncounted) return remarks;
  const { commit, pushedAt, committedAt } = uncounted.version;
  const time = pushedAt ?? committedAt;
  const later = `The later commit ${code(commit.slice(0, 7))}${time ? `, of ${code(showTime(Date.parse(time), timeZone))},` : ""}`;
  const answers = uncounted.hasOtherAnswers
    ? " Its written answers are different, and were not marked."
    : "";
  const why = uncounted.isTooLate
    ? `⚠️ ${later} was pushed too late, so it does not count.`
    : `${later} does not count: in the checks, it would not earn more after its late penalty.`;
  return [why + answers, ...remarks];
}

/** A marker's comment, line by line, so that a long one is not cut short. */
function paragraph(text: string): string {
  return clip(text, LONGEST_COMMENT)
    .split("\n")
    .flatMap((line) => line.match(/\S.{0,900}(?=\s|$)|\S{1,900}/g) ?? [])
    .map(prose)
    .join("\n");
}
