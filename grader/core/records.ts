// What `collect` leaves for `class`, and `class` for `post`. Times are ISO 8601, in UTC.

import { InputError } from "./errors";
import { isRecord, readJson } from "./files";

/** Lies in the top folder that `collect` wrote, where no student's clone can put a file. */
export const COLLECTION_FILE = "collection.json";
/** Lies in the folder that `class` wrote. */
export const GRADES_FILE = "grades.json";

export interface Version {
  commit: string;
  /** By the server's clock. Null where only the commit's own date is known. */
  pushedAt: string | null;
  /** By the student's clock. */
  committedAt: string | null;
}

export interface Push {
  commit: string;
  at: string;
}

/** What one commit holds. Its file lies at USERNAME/COMMIT/PATH. */
export interface Snapshot {
  committedAt: string | null;
  file: { path: string; blob: string; notes: string[] } | null;
  /** Why there is no file. */
  reason?: string;
}

export interface Collected {
  /** In lower case. */
  username: string;
  /** OWNER/NAME. */
  repository: string;
  isPublic: boolean;
  /** The default branch and the time of the last push to any branch, when last seen. */
  seen: { branch: string; pushedAt: string | null } | null;
  /** To the default branch, oldest first. Kept, since GitHub may forget them. */
  pushes: Push[];
  snapshots: Record<string, Snapshot>;
  /** The commits that can count, oldest first. */
  versions: Version[];
  /** Branches with a push that is newer than the default branch's. */
  newerBranches: string[];
  /** Why the last attempt failed. All else is then from before. */
  error: string | null;
}

export interface Grade {
  username: string;
  /** "not-started" is the untouched starter. */
  status: "graded" | "not-started" | "missing" | "grader-error";
  /** OWNER/NAME from `collect`, or only NAME for a clone. */
  repository: string | null;
  isPublic: boolean;
  /** Null when no roster was given. */
  onRoster: boolean | null;
  /** The version that counts. */
  version: Version | null;
  /** Before penalty and adjustment. */
  rawScore: number | null;
  daysLate: number;
  penalty: number;
  adjustment: number;
  adjustmentReason: string;
  total: number | null;
  maxScore: number;
  notes: string[];
}

export function recordsText(students: Collected[] | Grade[]): string {
  return `${JSON.stringify({ format: 1, students }, null, 1)}\n`;
}

export function readRecords<T extends Collected | Grade>(path: string): T[] {
  const value = readJson(path);
  const students = isRecord(value) && value.format === 1 ? value.students : null;
  if (Array.isArray(students) && students.every((it) => typeof it?.username === "string"))
    return students;
  throw new InputError(`${path} was not written by this kit, or by a later version of it.`);
}

/** Where a student's result lies in the folder that `class` wrote, without its ending. */
export function resultPath(username: string): string {
  const escape = (character: string): string => `%${Buffer.from(character).toString("hex")}`;
  return `results/${username.replace(/[^\p{L}\p{N}_@.-]|^\./gu, escape)}`;
}

/** Leaves out a push that did not change the file: it can only be later, and no better. */
export function versionsOf(
  pushes: { commit: string; at: string | null }[],
  snapshots: Collected["snapshots"],
): Version[] {
  const blobs = pushes.map(({ commit }) => snapshots[commit].file?.blob);
  return pushes
    .filter((_, i) => i === 0 || blobs[i] !== blobs[i - 1])
    .map(({ commit, at }) => ({
      commit,
      pushedAt: at,
      committedAt: snapshots[commit].committedAt,
    }));
}
