// grades.json: what `class` leaves for `post`. Times are ISO 8601, in UTC.

import { join } from "node:path";
import * as v from "valibot";
import { VERSION } from "./collection";
import { readJson } from "./files";
import { hashOf } from "./hash";
import { checked, FORMAT, stored } from "./schema";

export const GRADES_FILE = "grades.json";

/** Why a grade is in doubt, and the one thing for the staff to do about it. */
const HOLD = stored({
  /** The kit did not see the work; the work may lie elsewhere; or an answer is not marked. */
  kind: v.picklist(["failure", "elsewhere", "marking"]),
  reason: v.string(),
  remedy: v.string(),
});

/** For one written answer. */
const HAND_POINTS = stored({
  /** The question's key. */
  question: v.string(),
  title: v.string(),
  /** Null until the answer is marked. */
  points: v.nullable(v.number()),
  maxPoints: v.number(),
  comment: v.string(),
  marker: v.string(),
});

/** A field with a default is one that the first release did not store. */
const GRADE = stored({
  username: v.string(),
  /** "not-started" is the untouched starter. */
  status: v.picklist(["graded", "not-started", "missing", "grader-error"]),
  /** OWNER/NAME from `collect`, or only NAME for a clone. */
  repository: v.nullable(v.string()),
  isPublic: v.boolean(),
  /** Null when no roster was given. False is no student's work, and counts in no statistic. */
  onRoster: v.nullable(v.boolean()),
  /** The version that counts. */
  version: v.nullable(VERSION),
  /** The checks and the points by hand, before penalty and adjustment. */
  rawScore: v.nullable(v.number()),
  daysLate: v.number(),
  penalty: v.number(),
  adjustment: v.number(),
  /** For the student to read. It also explains a pinned commit and a set score. */
  adjustmentReason: v.string(),
  total: v.nullable(v.number()),
  maxScore: v.number(),
  /** For the staff alone. */
  notes: v.array(v.string()),

  name: v.optional(v.string(), ""),
  email: v.optional(v.string(), ""),
  id: v.optional(v.string(), ""),
  section: v.optional(v.string(), ""),
  /** The others whose work is in this repository. */
  partners: v.optional(v.array(v.string()), []),
  /** The repository named after this student, when the roster sends them to another. */
  formerRepository: v.nullish(v.string(), null),
  held: v.nullish(HOLD, null),
  excused: v.optional(v.boolean(), false),
  /** The total, where the staff have set it. */
  setScore: v.nullish(v.number(), null),
  /** This student's, with their extension. */
  deadline: v.nullish(v.string(), null),
  timeZone: v.optional(v.string(), "UTC"),
  /** Of the student's own pushes to the default branch. Null where there is no history. */
  lastPush: v.nullish(v.string(), null),
  pushCount: v.nullish(v.number(), null),
  /** Why this version counts. "newest" is for want of a deadline. */
  basis: v.nullish(v.picklist(["newest", "on-time", "late", "too-late", "pinned"]), null),
  /** The last version, where it is not the one that counts. */
  uncounted: v.nullish(
    stored({ version: VERSION, isTooLate: v.boolean(), hasOtherAnswers: v.boolean() }),
    null,
  ),
  /** Branches with newer work. */
  branches: v.optional(v.array(v.string()), []),
  byHand: v.optional(v.array(HAND_POINTS), []),
});

export type Hold = v.InferOutput<typeof HOLD>;
export type HandPoints = v.InferOutput<typeof HAND_POINTS>;
export type Grade = v.InferOutput<typeof GRADE>;

const GRADES = stored({ format: FORMAT, students: v.array(GRADE) });
const REMEDY = "Run class again, which writes it anew.";

/** From a folder that `class` wrote. */
export function readGrades(folder: string): Grade[] {
  const path = join(folder, GRADES_FILE);
  return checked(path, readJson(path, undefined, REMEDY), GRADES, REMEDY).students;
}

/** The grade of a student of whom nothing is known yet. */
export function blankGrade(username: string): Grade {
  return v.parse(GRADE, {
    ...{ username, status: "missing", repository: null, isPublic: false, onRoster: null },
    ...{ version: null, rawScore: null, daysLate: 0, penalty: 0, adjustment: 0 },
    ...{ adjustmentReason: "", total: null, maxScore: 0, notes: [] },
  });
}

/** Students who have something in common. One from a past term is "earlier:USERNAME". */
export interface Copies {
  usernames: string[];
  what: string;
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
