// From the version that counts to the total.

import { rounded, sum } from "../../../core/numbers";
import type { Grade, HandPoints, Hold } from "../../../core/records";
import { isTooLate, penaltyFor } from "../../../course/rules";
import type { Assessment } from "./assess";
import { isUntouched } from "./holds";

export interface GradedStudent extends Assessment {
  grade: Grade;
}

export interface Marked {
  byHand: HandPoints[];
  hold: Hold | null;
}

export function officialGrade(it: Assessment, marked: Marked, hasRoster: boolean): GradedStudent {
  const { username, student, handin, adjustment, version, result, daysLate, terms, facts } = it;
  const {
    points = 0,
    score: setScore = null,
    excused = false,
    accept,
    reason = "",
  } = adjustment ?? {};
  const { byHand } = marked;
  const isSettled = excused || setScore !== null;
  const held = isSettled ? null : (it.hold ?? marked.hold);

  const rawScore =
    result.score === null ? null : rounded(result.score + sum(byHand.map((it) => it.points ?? 0)));
  const penalty = penaltyFor(terms.rules, rawScore ?? 0, daysLate);
  // An adjustment can also stand for work that came some other way.
  const hasTotal = !held && (rawScore !== null || (result.status === "missing" && points > 0));
  const total = hasTotal ? Math.max(0, rounded((rawScore ?? 0) - penalty + points)) : null;
  // A row has one reason. Where it may be that of accept or excused, it is for the staff alone.
  const isPosted = !accept && !excused && (points !== 0 || setScore !== null || terms.pinned);

  const grade: Grade = {
    username,
    status: isUntouched(result) ? "not-started" : result.status,
    repository: handin?.repository ?? null,
    isPublic: handin?.isPublic ?? false,
    onRoster: hasRoster ? student !== undefined : null,
    version,
    rawScore,
    daysLate,
    penalty,
    adjustment: setScore === null ? points : 0,
    adjustmentReason: isPosted ? reason : "",
    total: excused ? null : (setScore ?? total),
    maxScore: rounded(result.maxScore + sum(byHand.map((it) => it.maxPoints))),
    notes: [],
    name: student?.name ?? "",
    email: student?.email ?? "",
    id: student?.id ?? "",
    section: student?.section ?? "",
    partners: it.partners,
    formerRepository: it.unclaimed.find((it) => it.username === username)?.repository ?? null,
    held,
    excused,
    setScore,
    deadline: terms.deadline === null ? null : new Date(terms.deadline).toISOString(),
    timeZone: terms.rules.timeZone,
    lastPush: facts.lastPush,
    pushCount: facts.pushCount,
    basis: basisOf(it),
    uncounted: uncountedOf(it, byHand),
    branches: facts.branches,
    byHand,
  };
  grade.notes = notesOn(it, grade);
  return { ...it, grade, failed: it.failed && !isSettled };
}

function basisOf({ version, terms, daysLate }: Assessment): Grade["basis"] {
  if (!version) return null;
  if (terms.pinned) return "pinned";
  if (terms.deadline === null) return "newest";
  if (daysLate === 0) return "on-time";
  return isTooLate(terms.rules, daysLate) ? "too-late" : "late";
}

function uncountedOf({ later, result }: Assessment, byHand: HandPoints[]): Grade["uncounted"] {
  if (!later) return null;
  const isOther = ({ key, text }: { key: string; text: string }): boolean =>
    text !== "" &&
    byHand.some(({ question }) => question === key) &&
    text !== result.writing.find((answer) => answer.key === key)?.text;
  const hasOtherAnswers = later.result?.writing.some(isOther) ?? false;
  return { version: later.version, isTooLate: later.result === null, hasOtherAnswers };
}

function notesOn({ notes, result, adjustment, student }: Assessment, grade: Grade): string[] {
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
    [student && !grade.username, "The roster has no username for this student."],
    [adjustment?.accept, `Accepted as found: ${adjustment?.reason}`],
    [grade.excused, `Excused: ${adjustment?.reason}`],
    [setScore !== null, "The staff have set the total."],
    [setScore !== null && adjustment?.points, "So the adjustment does not count."],
  ];
  return [...notes, ...candidates.filter(([applies]) => applies).map(([, note]) => note)];
}
