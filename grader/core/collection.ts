// collection.json: what `collect` leaves for `class`. Times are ISO 8601.

import { join } from "node:path";
import * as v from "valibot";
import { readJson } from "./files";
import { checked, FORMAT, stored } from "./schema";

/** Lies in the top folder that `collect` wrote, where no student's clone can put a file. */
export const COLLECTION_FILE = "collection.json";

/** A line of the message of each commit that the kit makes in a student's repository. */
export const GIVEN_TRAILER = "Given-by: wordle-kit";

const TIME = v.pipe(
  v.string("a time"),
  v.check((text) => !Number.isNaN(Date.parse(text)), "a time"),
);

export const VERSION = stored({
  commit: v.string(),
  /** By the server's clock. Null where only the commit's own date is known. */
  pushedAt: v.nullable(TIME),
  /** By the student's clock, so it may be anything. */
  committedAt: v.nullable(v.string()),
});

const PUSH = stored({
  commit: v.string(),
  at: TIME,
  /** The account that pushed. */
  by: v.optional(v.string()),
  /** Where the branch stood before, if no known push had put it there. */
  unlisted: v.optional(v.string()),
});

/** What one commit holds. */
const SNAPSHOT = stored({
  committedAt: v.nullable(v.string()),
  file: v.nullable(stored({ path: v.string(), blob: v.string(), notes: v.array(v.string()) })),
  /** Why there is no file. */
  reason: v.optional(v.string()),
  /** Whether the commit's message has the trailer. Absent if the message was not read. */
  isGiven: v.optional(v.boolean()),
  /** Files that could be the work, in the wrong place or under the wrong name. */
  others: v.optional(v.array(stored({ path: v.string(), blob: v.string() }))),
  /** Whether the commit holds the kit's own tree, or the grader's. */
  isKit: v.optional(v.boolean()),
});

/** One repository. The first release did not store the optional fields. */
const COLLECTED = stored({
  /** What follows the prefix, in lower case. "@NAME" is a repository that is not named so. */
  username: v.string(),
  /** OWNER/NAME. */
  repository: v.string(),
  isPublic: v.boolean(),
  /** The default branch and the time of the last push to any branch, when last listed whole. */
  seen: v.nullable(stored({ branch: v.string(), pushedAt: v.nullable(TIME) })),
  /** To the default branch, oldest first. Kept, since GitHub may forget them. */
  pushes: v.array(PUSH),
  /** By commit. */
  snapshots: v.record(v.string(), SNAPSHOT),
  /** The commits that can count, oldest first. */
  versions: v.array(VERSION),
  /** Branches with another file, pushed after the last of those versions. */
  newerBranches: v.array(v.string()),
  /** Why the last run did not complete this repository. The other fields may then be older. */
  error: v.nullable(v.string()),
  /** Whether the last attempt failed, as opposed to never having been made. */
  hasFailed: v.optional(v.boolean()),
  /** GitHub's number, which outlasts a change of name. */
  id: v.optional(v.number()),
  collectedAt: v.optional(TIME),
  /** GitHub's time of the last push to any branch. */
  lastPushAt: v.nullish(TIME),
  /** The other branches, newest first, apart from those that only repeat the default one. */
  branches: v.optional(
    v.array(stored({ name: v.string(), commit: v.string(), at: v.nullable(TIME) })),
  ),
  /** By the commit id as the staff wrote it. Null if no push brought such a commit. */
  pins: v.optional(v.record(v.string(), v.nullable(VERSION))),
  /** Why something was not fetched that cannot count, but might show work elsewhere. */
  unseen: v.nullish(v.string()),
});

const COLLECTION = stored({
  format: FORMAT,
  /** OWNER/PREFIX, in lower case. */
  source: v.optional(v.string()),
  /** The class's deadline, by which the versions were chosen. */
  deadline: v.nullish(TIME),
  students: v.array(COLLECTED),
});

export type Version = v.InferOutput<typeof VERSION>;
export type Push = v.InferOutput<typeof PUSH>;
export type Snapshot = v.InferOutput<typeof SNAPSHOT>;
export type Collected = v.InferOutput<typeof COLLECTED>;
export type Collection = Omit<v.InferOutput<typeof COLLECTION>, "format">;

export function readCollection(folder: string): Collection {
  const path = join(folder, COLLECTION_FILE);
  const remedy = `Restore it from a backup, or move ${folder} away and run collect again.`;
  return checked(path, readJson(path, undefined, remedy), COLLECTION, remedy);
}

/** The default branch of one repository: on GitHub, in a collection or in a clone. */
export interface History {
  pushes: Push[];
  /** The same for two commits that hold the same file, or none. Throws if it cannot be known. */
  fileId(commit: string): Promise<string | undefined>;
  /** Anyone can write the trailer, so this alone must decide nothing. */
  isGiven(commit: string): Promise<boolean>;
}

export function hasTrailer(message: string): boolean {
  return message.split("\n").some((line) => line.trim() === GIVEN_TRAILER);
}

export function filePath(folder: string, username: string, commit: string, path: string): string {
  return join(folder, username, commit, path);
}

/** By its hash, since a student's own path may be no name for a file here. */
export function otherFilePath(folder: string, username: string, blob: string): string {
  return join(folder, username, "other", blob);
}
