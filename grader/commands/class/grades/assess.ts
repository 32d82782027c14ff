// Grades a student's versions, and finds the one that counts.

import { decodeText } from "../../../core/files";
import { hashOf } from "../../../core/hash";
import type { Hold, Version } from "../../../core/records";
import type { Result } from "../../../core/result";
import { termsWith } from "../../../course/adjustments";
import type { Terms } from "../../../course/history";
import { daysLate, penaltyFor, type Rules } from "../../../course/rules";
import type { Found } from "../../../submission/choose-file";
import type { Entry } from "../handins/enrol";
import { NOTHING, Unknown, type Opened, type Work } from "../handins/handin";
import { findHold, isUntouched } from "./holds";

export interface Attempt {
  version: Version | null;
  result: Result;
  /** The student's file. */
  text: string;
  daysLate: number;
}

export interface Assessment extends Attempt, Entry {
  terms: Terms;
  facts: Pick<Opened, "branches" | "lastPush" | "pushCount">;
  /** The last version, where it is not the one that counts. One that is too late is not graded. */
  later: { version: Version; result: Result | null } | null;
  hold: Hold | null;
  notes: string[];
  /** Whether the grader failed, even if an earlier result has taken the place of this one. */
  failed: boolean;
}

export interface Grading {
  rules: Rules;
  grade(found: Found): Promise<Result>;
  errorResult(error: unknown): Result;
  /** What the last run found. */
  earlier(username: string): Result | null;
}

const NO_WORK: Work = { version: null, found: { bytes: null, reason: "Nothing was handed in." } };
const GRADE_AGAIN = "Run class again. If that does not help, give a score in the adjustments.";

export async function assess(entry: Entry, grading: Grading): Promise<Assessment> {
  const terms = termsWith(grading.rules, entry.adjustment);
  const notes: string[] = [];
  let failed = false;

  async function attemptAt({ version, found }: Work): Promise<Attempt> {
    let result = await grading.grade(found);
    if (result.status === "grader-error") {
      const earlier = grading.earlier(entry.username);
      if (!earlier || !isOfSameFileAndChecks(earlier, found, result)) throw new Failed(result);
      notes.push(`${result.failures[0].summary} The earlier grade stays.`);
      [result, failed] = [earlier, true];
    }
    const time = version?.pushedAt ?? version?.committedAt;
    // The starter is the staff's commit, whenever it came.
    const days = isUntouched(result) ? 0 : daysLate(terms.deadline, time);
    return { version, result, text: found.bytes ? decodeText(found.bytes) : "", daysLate: days };
  }

  try {
    const opened = (await entry.handin?.open(terms)) ?? NOTHING;
    const attempts: Attempt[] = [];
    for (const work of opened.versions.length > 0 ? opened.versions : [NO_WORK])
      attempts.push(await attemptAt(work));
    const best = attempts.reduce((a, b) => (net(b, terms) > net(a, terms) ? b : a));
    const hold = await findHold(entry, opened, best.result, terms, grading.grade);

    // With nothing in time to score, work that came too late is a 0, and not missing.
    const { tooLate, branches, lastPush, pushCount } = opened;
    const isShown = tooLate && (best.result.score === null || opened.versions.length === 0);
    const counted = isShown ? await attemptAt(tooLate) : best;
    const last = tooLate && !isShown ? { ...tooLate, result: null } : attempts[attempts.length - 1];
    const later =
      !isShown && last !== best && last.version
        ? { version: last.version, result: last.result }
        : null;
    const facts = { branches, lastPush, pushCount };
    return {
      ...entry,
      ...counted,
      terms,
      facts,
      later,
      hold,
      notes: [...opened.notes, ...notes],
      failed,
    };
  } catch (error) {
    // With one version unknown, the best of them is unknown too.
    const result = error instanceof Failed ? error.result : grading.errorResult(error);
    const remedy = error instanceof Unknown ? error.remedy : GRADE_AGAIN;
    const hold: Hold = { kind: "failure", reason: result.failures[0].summary, remedy };
    const attempt = { version: null, result, text: "", daysLate: 0 };
    return {
      ...entry,
      ...attempt,
      terms,
      facts: NOTHING,
      later: null,
      hold,
      notes: [],
      failed: true,
    };
  }
}

class Failed extends Error {
  constructor(readonly result: Result) {
    super();
  }
}

function net({ result: { score }, daysLate }: Attempt, { rules }: Terms): number {
  return score === null ? -1 : score - penaltyFor(rules, score, daysLate);
}

function isOfSameFileAndChecks(earlier: Result, { bytes }: Found, now: Result): boolean {
  return (
    earlier.status === "graded" &&
    earlier.checksHash === now.checksHash &&
    earlier.fileHash === (bytes && hashOf(bytes))
  );
}
