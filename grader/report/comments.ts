// The two comments that a student gets: the provisional score, and the official grade.

import type { Grade } from "../core/records";
import type { Result } from "../core/result";
import type { Assignment } from "../engine/assignment";
import { feedback, markdownReport } from "./markdown";
import { code, prose, table } from "./markup";
import { headline } from "./words";

export function provisionalHeadline(result: Result): string {
  return result.score === null ? headline(result) : `${headline(result)} (provisional)`;
}

export interface Graded {
  commit: string;
  /** Set when the commit is on a branch that is not the default one. */
  unmerged: { branch: string; into: string } | null;
}

export function provisionalComment(
  result: Result,
  assignment: Assignment,
  { commit, unmerged }: Graded,
): string {
  const remarks = [
    `For commit ${code(commit)}. Any score here is provisional: the staff work out the official one.`,
  ];
  if (unmerged) {
    const { branch, into } = unmerged;
    remarks.push(
      `⚠️ This work is on ${code(branch)}. **It is not submitted until it is merged into** ${code(into)}.`,
    );
  }
  return markdownReport(result, assignment, provisionalHeadline(result), remarks);
}

export function officialComment(grade: Grade, result: Result, assignment: Assignment): string {
  const { version, rawScore, maxScore, daysLate, penalty, adjustment, adjustmentReason, total } =
    grade;
  const rows = [
    ...(version ? [["Commit", code(version.commit)]] : []),
    ...(version
      ? [
          [
            "Pushed",
            version.pushedAt ? code(version.pushedAt) : "not known, so the commit date counts",
          ],
        ]
      : []),
    ...(version?.committedAt ? [["Commit date", code(version.committedAt)]] : []),
    ["Score", rawScore === null ? "none" : `${rawScore} / ${maxScore}`],
    ["Late penalty", daysLate > 0 ? `−${penalty} (days late: ${daysLate})` : "none"],
    [
      "Adjustment",
      adjustment === 0
        ? "none"
        : prose(`${adjustment > 0 ? "+" : ""}${adjustment}: ${adjustmentReason}`),
    ],
    ["**Total**", total === null ? "none" : `**${total} / ${maxScore}**`],
  ];
  const title = total === null ? headline(result) : `Official grade: ${total} / ${maxScore}`;
  const summary = table(["Student", prose(grade.username)], rows, ["---", "---"]);
  return `${[`## ${title}`, summary, ...feedback(result, assignment)].join("\n\n")}\n`;
}
