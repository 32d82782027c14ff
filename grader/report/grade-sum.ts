// How an official grade came about, in plain text. The comment and the class report both show this.

import type { Grade } from "../core/grades";
import type { Result } from "../core/result";

export interface SumRow {
  /** The file's points are the same for all who share it. The other kinds are one student's own. */
  kind: "file" | "penalty" | "decision" | "total";
  label: string;
  value: string;
}

const BASES = {
  newest: "It is the last one on the default branch.",
  "on-time": "It is the last push on time.",
  late: "Of the last push on time and the last of each late day, it scores most after its penalty.",
  "too-late": "It was pushed too late to earn anything, and there was no file before it.",
  pinned: "The staff have chosen it.",
};

/** Why this version counts. */
export function basisOf({ basis }: Grade): string | null {
  return basis && BASES[basis];
}

/** From the checks to the total, which is the last row. */
export function sumRows(grade: Grade, result: Result): SumRow[] {
  const { byHand, rawScore, maxScore, daysLate, penalty, adjustment, setScore, total } = grade;
  const outOf = (points: number | null, most: number, none = "none"): string =>
    points === null ? none : `${points} / ${most}`;
  const reason = grade.adjustmentReason && `: ${grade.adjustmentReason}`;
  const parts: SumRow[] = [
    { kind: "file", label: "Checks", value: outOf(result.score, result.maxScore) },
    ...byHand.map((it): SumRow => ({
      kind: "file",
      label: it.title,
      value: outOf(it.points, it.maxPoints, "not marked"),
    })),
  ];
  const signed = `${adjustment > 0 ? "+" : ""}${adjustment}`;
  return [
    ...(byHand.length > 0 ? parts : []),
    { kind: "file", label: "Score", value: outOf(rawScore, maxScore) },
    {
      kind: "penalty",
      label: "Late penalty",
      value: daysLate > 0 ? `−${penalty} (days late: ${daysLate})` : "none",
    },
    setScore === null
      ? {
          kind: "decision",
          label: "Adjustment",
          value: adjustment === 0 ? "none" : signed + reason,
        }
      : { kind: "decision", label: "Set by the staff", value: setScore + reason },
    {
      kind: "total",
      label: "Total",
      value: outOf(total, maxScore, grade.held ? "held" : grade.excused ? "excused" : "none"),
    },
  ];
}
