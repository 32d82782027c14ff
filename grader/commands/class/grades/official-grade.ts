// From the version that counts to the total.

import type { Grade } from "../../../core/grades";
import { rounded, sum } from "../../../core/numbers";
import { isTooLate, penaltyFor } from "../../../course/rules";
import { isSettled, type Student } from "../student";
import { isUntouched } from "./holds";

/** Fills in the sum, once the version that counts and the points by hand are known. */
export function addUp(student: Student): void {
  const { adjustment, result, terms, grade } = student;
  const {
    points = 0,
    score: setScore = null,
    excused = false,
    accept,
    reason = "",
  } = adjustment ?? {};
  const { byHand, daysLate } = grade;
  if (isSettled(student)) [grade.held, student.hasFailed] = [null, false];

  const rawScore =
    result.score === null ? null : rounded(result.score + sum(byHand.map((it) => it.points ?? 0)));
  const penalty = penaltyFor(terms.rules, rawScore ?? 0, daysLate);
  // An adjustment can also stand for work that came some other way.
  const hasTotal =
    !grade.held && (rawScore !== null || (result.status === "missing" && points > 0));
  const total = hasTotal ? Math.max(0, rounded((rawScore ?? 0) - penalty + points)) : null;
  // A row has one reason. Where it may be that of accept or excused, it is for the staff alone.
  const isPosted = !accept && !excused && (points !== 0 || setScore !== null || terms.pinned);

  Object.assign<Grade, Partial<Grade>>(grade, {
    ...{ rawScore, penalty, excused, setScore },
    status: isUntouched(result) ? "not-started" : result.status,
    adjustment: setScore === null ? points : 0,
    adjustmentReason: isPosted ? reason : "",
    total: excused ? null : (setScore ?? total),
    maxScore: rounded(result.maxScore + sum(byHand.map((it) => it.maxPoints))),
    deadline: terms.deadline === null ? null : new Date(terms.deadline).toISOString(),
    timeZone: terms.rules.timeZone,
    basis: basisOf(student),
  });
  grade.notes = notesOn(student);
}

function basisOf({ grade: { version, daysLate }, terms }: Student): Grade["basis"] {
  if (!version) return null;
  if (terms.pinned) return "pinned";
  if (terms.deadline === null) return "newest";
  if (daysLate === 0) return "on-time";
  return isTooLate(terms.rules, daysLate) ? "too-late" : "late";
}

function notesOn({ result, adjustment, row, grade }: Student): string[] {
  const { version, deadline, uncounted, branches, setScore } = grade;
  const later = uncounted?.version.commit.slice(0, 7);
  const candidates: [unknown, string][] = [
    [branches.length, `Newer work is on ${branches.join(", ")}, which is not graded.`],
    [result.score === null, result.failures[0]?.summary],
    [
      version && !version.pushedAt && deadline,
      "Only the commit date is known, which a student can set.",
    ],
    [uncounted?.isTooLate, `The later commit ${later} was pushed too late to count.`],
    [uncounted?.isTooLate === false, "A later version would not earn more after its penalty."],
    [uncounted?.hasOtherAnswers, `The later commit ${later} has other written answers.`],
    [grade.onRoster === false, "Matches no one on the roster."],
    [row && !grade.username, "The roster has no username for this student."],
    [adjustment?.accept, `Accepted as found: ${adjustment?.reason}`],
    [grade.excused, `Excused: ${adjustment?.reason}`],
    [setScore !== null, "The staff have set the total."],
    [setScore !== null && adjustment?.points, "So the adjustment does not count."],
  ];
  return [...grade.notes, ...candidates.filter(([applies]) => applies).map(([, note]) => note)];
}
