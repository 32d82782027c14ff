// From a student's handin to their official grade.

import type { Found } from "../submission/choose-file";
import { decodeText } from "../core/files";
import type { Grade, Version } from "../core/records";
import type { Result } from "../core/result";
import type { Adjustment } from "./adjustments";
import type { Handin } from "./handins";
import type { Student } from "./roster";
import { daysLate, deadlineWith, penaltyFor, type Rules } from "./rules";

export interface Entry {
  student: Student | undefined;
  handin: Handin | undefined;
  adjustment: Adjustment | undefined;
}

export interface Attempt {
  version: Version | null;
  result: Result;
  /** The student's file. */
  text: string;
}

export interface GradedStudent extends Attempt {
  student: Student | undefined;
  grade: Grade;
  /** Whether the grader failed, even if an earlier grade has taken the place of this one. */
  failed: boolean;
}

export interface Grading {
  rules: Rules;
  hasRoster: boolean;
  grade(found: Found): Promise<Result>;
  errorResult(error: unknown): Result;
  /** What the last run found, which stays if this one fails. */
  earlier(username: string): Attempt | null;
}

export async function officialGrade(
  { student, handin, adjustment }: Entry,
  grading: Grading,
): Promise<GradedStudent> {
  const { rules } = grading;
  const username = handin?.username ?? student?.username ?? "";
  const deadline = deadlineWith(rules, adjustment?.extension);
  const notes: string[] = [];
  let attempts: Attempt[] = [];
  try {
    const opened = await handin?.open(deadline);
    notes.push(...(opened?.notes ?? []));
    const nothing = { version: null, found: { bytes: null, reason: "Nothing was handed in." } };
    for (const { version, found } of opened?.versions.length ? opened.versions : [nothing]) {
      attempts.push({
        version,
        result: await grading.grade(found),
        text: found.bytes ? decodeText(found.bytes) : "",
      });
    }
  } catch (error) {
    attempts.push({ version: null, result: grading.errorResult(error), text: "" });
  }

  // With one version unknown, the best of them is unknown too.
  const failure = attempts.find(({ result }) => result.status === "grader-error");
  const earlier = failure && grading.earlier(username);
  if (failure) attempts = [earlier ?? failure];
  if (earlier) notes.push(`${failure.result.failures[0].summary} The earlier grade stays.`);

  const costed = attempts.map((attempt) => {
    const days = daysLate(deadline, attempt.version?.pushedAt ?? attempt.version?.committedAt);
    const { score } = attempt.result;
    const penalty = penaltyFor(rules, score ?? 0, days);
    return { attempt, days, penalty, net: score === null ? -1 : score - penalty };
  });
  const { attempt, days, penalty, net } = costed.reduce((best, each) =>
    each.net > best.net ? each : best,
  );
  const { version, result } = attempt;

  if (result.score === null) notes.push(result.failures[0].summary);
  if (version && !version.pushedAt && deadline !== null)
    notes.push("Only the commit date is known, which a student can set.");
  if (costed.at(-1)?.attempt !== attempt && net >= 0)
    notes.push("A later version would not earn more after its penalty.");
  if (grading.hasRoster && !student) notes.push("Matches no one on the roster.");
  if (student && !username) notes.push("The roster has no username for this student.");

  const points = adjustment?.points ?? 0;
  // Points by hand can also stand for work that came some other way.
  const hasTotal = result.score !== null || (result.status === "missing" && points > 0);
  const isUntouched =
    result.score === 0 && result.stages.every(({ state }) => state === "not-started");
  const grade: Grade = {
    username,
    status: isUntouched ? "not-started" : result.status,
    repository: handin?.repository ?? null,
    isPublic: handin?.isPublic ?? false,
    onRoster: grading.hasRoster ? student !== undefined : null,
    version,
    rawScore: result.score,
    daysLate: days,
    penalty,
    adjustment: points,
    adjustmentReason: points === 0 ? "" : (adjustment?.reason ?? ""),
    total: hasTotal ? Math.max(0, Number((Math.max(0, net) + points).toFixed(2))) : null,
    maxScore: result.maxScore,
    notes,
  };
  return { ...attempt, student, grade, failed: failure !== undefined };
}
