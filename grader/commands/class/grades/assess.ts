// Grades a student's versions, and finds the one that counts.

import { decodeText } from "../../../core/files";
import { hashOf } from "../../../core/hash";
import type { Result } from "../../../core/result";
import type { Terms } from "../../../course/history";
import { daysLate, penaltyFor, type ScoredQuestion } from "../../../course/rules";
import type { Found } from "../../../submission/choose-file";
import { NO_WORK, NOTHING, open, type Work } from "../handins/handin";
import type { Student } from "../student";
import { findHold, isUntouched } from "./holds";

export interface Grader {
  grade(found: Found): Promise<Result>;
  errorResult(error: unknown): Result;
  /** What the last run found. */
  earlier(username: string): Result | null;
}

interface Attempt extends Work {
  result: Result;
  daysLate: number;
}

const GRADE_AGAIN = "Run class again. If that does not help, give a score in the adjustments.";

/** Fills in the version that counts, its result, and any doubt about it. */
export async function assess(
  student: Student,
  grader: Grader,
  scored: ScoredQuestion[],
): Promise<void> {
  const { handin, terms, grade } = student;
  const opened = handin ? await open(handin, terms) : NOTHING;
  if ("error" in opened) return giveUp(student, grader.errorResult(opened.error), opened.remedy);
  grade.notes.push(...opened.notes);

  const attempts: Attempt[] = [];
  for (const work of opened.versions.length > 0 ? opened.versions : [NO_WORK])
    attempts.push(await attempt(student, work, grader));
  const best = attempts.reduce((a, b) => (net(b, terms) > net(a, terms) ? b : a));
  // With nothing in time to score, work that came too late is a 0, and not missing.
  const { tooLate } = opened;
  const isTooLateShown = tooLate && (best.result.score === null || opened.versions.length === 0);
  const counted = isTooLateShown ? await attempt(student, tooLate, grader) : best;

  // With one version unknown, the best of them is unknown too.
  const failed = [...attempts, counted].find(({ result }) => result.status === "grader-error");
  if (failed) return giveUp(student, failed.result);

  const last = tooLate ?? attempts[attempts.length - 1];
  if (!isTooLateShown && last !== best && last.version) {
    const later = attempts.find((it) => it === last)?.result;
    const hasOtherAnswers = scored.some(({ key }) => {
      const [theirs, ours] = [later, best.result].map((it) => answerIn(it, key));
      return theirs !== "" && theirs !== ours;
    });
    grade.uncounted = { version: last.version, isTooLate: !later, hasOtherAnswers };
  }
  const { branches, lastPush, pushCount } = opened;
  const { version, daysLate, result, found } = counted;
  const held = await findHold(student, opened, best.result, grader.grade);
  Object.assign(grade, { version, daysLate, held, branches, lastPush, pushCount });
  Object.assign(student, { result, text: found.bytes ? decodeText(found.bytes) : "" });
}

async function attempt(student: Student, work: Work, grader: Grader): Promise<Attempt> {
  let result = await grader.grade(work.found);
  const earlier = result.status === "grader-error" && grader.earlier(student.grade.username);
  if (earlier && isOfSameFileAndChecks(earlier, work.found, result)) {
    student.grade.notes.push(`${result.failures[0].summary} The earlier grade stays.`);
    [result, student.hasFailed] = [earlier, true];
  }
  const time = work.version?.pushedAt ?? work.version?.committedAt;
  // The starter is the staff's commit, whenever it came.
  const days = isUntouched(result) ? 0 : daysLate(student.terms.deadline, time);
  return { ...work, result, daysLate: days };
}

function giveUp(student: Student, result: Result, remedy = GRADE_AGAIN): void {
  Object.assign(student, { result, hasFailed: true });
  student.grade.notes = [];
  student.grade.held = { kind: "failure", reason: result.failures[0].summary, remedy };
}

/** The score after its penalty. Any file is better than none. */
function net({ result: { score }, daysLate }: Attempt, { rules }: Terms): number {
  return score === null ? -1 : score - penaltyFor(rules, score, daysLate);
}

function answerIn(result: Result | undefined, key: string): string {
  return result?.writing.find((answer) => answer.key === key)?.text ?? "";
}

function isOfSameFileAndChecks(earlier: Result, { bytes }: Found, now: Result): boolean {
  return (
    earlier.status === "graded" &&
    earlier.checksHash === now.checksHash &&
    earlier.fileHash === (bytes && hashOf(bytes))
  );
}
