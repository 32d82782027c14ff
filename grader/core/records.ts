// What `class` leaves for `post` and shows in the report. Times are ISO 8601, in UTC.

import { hashOf } from "./hash";
import { InputError } from "./errors";
import { isRecord, readJson } from "./files";

/** Lies in the folder that `class` wrote. */
export const GRADES_FILE = "grades.json";

export interface Version {
  commit: string;
  /** By the server's clock. Null where only the commit's own date is known. */
  pushedAt: string | null;
  /** By the student's clock. */
  committedAt: string | null;
}

/** Why a grade is in doubt, and the one thing for the staff to do about it. */
export interface Hold {
  /** The kit did not see the work; the work may lie elsewhere; or an answer is not marked. */
  kind: "failure" | "elsewhere" | "marking";
  reason: string;
  remedy: string;
}

/** For one written answer. */
export interface HandPoints {
  /** Its key. */
  question: string;
  title: string;
  /** Null until it is marked. */
  points: number | null;
  maxPoints: number;
  comment: string;
  marker: string;
}

export interface Grade {
  username: string;
  /** "not-started" is the untouched starter. */
  status: "graded" | "not-started" | "missing" | "grader-error";
  /** OWNER/NAME from `collect`, or only NAME for a clone. */
  repository: string | null;
  isPublic: boolean;
  /** Null when no roster was given. False is no student's work, and counts in no statistic. */
  onRoster: boolean | null;
  /** The version that counts. */
  version: Version | null;
  /** The checks and the points by hand, before penalty and adjustment. */
  rawScore: number | null;
  daysLate: number;
  penalty: number;
  adjustment: number;
  /** For the student to read. It also explains a pinned commit and a set score. */
  adjustmentReason: string;
  total: number | null;
  maxScore: number;
  /** For the staff alone. */
  notes: string[];

  name: string;
  email: string;
  id: string;
  section: string;
  /** The others whose work is in this repository. */
  partners: string[];
  /** The repository named after this student, when the roster sends them to another. */
  formerRepository: string | null;
  held: Hold | null;
  excused: boolean;
  /** The total, where the staff have set it. */
  setScore: number | null;
  /** This student's, with their extension. */
  deadline: string | null;
  timeZone: string;
  /** Of the student's own pushes to the default branch. Null where there is no history. */
  lastPush: string | null;
  pushCount: number | null;
  /** Why this version counts. "newest" is for want of a deadline. */
  basis: "newest" | "on-time" | "late" | "too-late" | "pinned" | null;
  /** The last version, where it is not the one that counts. */
  uncounted: { version: Version; isTooLate: boolean; hasOtherAnswers: boolean } | null;
  /** Branches with newer work. */
  branches: string[];
  byHand: HandPoints[];
}

/** Students who have something in common. One from a past term is "earlier:USERNAME". */
export interface Copies {
  usernames: string[];
  what: string;
}

/** What the first release did not store. */
const ADDED_FIELDS = {
  name: "",
  email: "",
  id: "",
  section: "",
  partners: [],
  formerRepository: null,
  held: null,
  excused: false,
  setScore: null,
  deadline: null,
  timeZone: "UTC",
  lastPush: null,
  pushCount: null,
  basis: null,
  uncounted: null,
  branches: [],
  byHand: [],
};

export function recordsText(records: { students: object[] }): string {
  return `${JSON.stringify({ format: 1, ...records }, null, 1)}\n`;
}

export function readRecords<T extends { students: { username: string }[] }>(path: string): T {
  const value = readJson(path);
  const students = isRecord(value) && value.format === 1 ? value.students : null;
  if (Array.isArray(students) && students.every((it) => typeof it?.username === "string"))
    return value as T;
  throw new InputError(`${path} was not written by this kit, or by a later version of it.`);
}

export function readGrades(path: string): Grade[] {
  return readRecords<{ students: Grade[] }>(path).students.map((it) => ({
    ...ADDED_FIELDS,
    ...it,
  }));
}

/** A file's name has 255 bytes at most, and this leaves room for its ending. */
const LONGEST_STEM = 250;

/** The name of a student's files in the folder that `class` wrote, without their ending. */
export function stemOf(username: string): string {
  const escape = (character: string): string => `%${Buffer.from(character).toString("hex")}`;
  const stem = username.replace(/[^\p{L}\p{N}_@.-]|^\./gu, escape);
  if (Buffer.byteLength(stem) <= LONGEST_STEM) return stem;
  const hash = hashOf(username);
  return `${[...stem].slice(0, 40).join("")}~${hash.slice(0, 16)}`;
}

export function resultPath(username: string): string {
  return `results/${stemOf(username)}`;
}
