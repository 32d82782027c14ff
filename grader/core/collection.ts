// What `collect` leaves for `class`. The first release did not store the optional fields.

import { join } from "node:path";
import type { Version } from "./records";

/** Lies in the top folder that `collect` wrote, where no student's clone can put a file. */
export const COLLECTION_FILE = "collection.json";

/** A line of the message of each commit that the kit makes in a student's repository. */
export const GIVEN_TRAILER = "Given-by: wordle-kit";

export interface Collection {
  /** OWNER/PREFIX, in lower case. */
  source?: string;
  /** The class's deadline, by which the versions were chosen. */
  deadline?: string | null;
  students: Collected[];
}

export interface Collected {
  /** What follows the prefix, in lower case. "@NAME" is a repository that is not named so. */
  username: string;
  /** OWNER/NAME. */
  repository: string;
  isPublic: boolean;
  /** The default branch and the time of the last push to any branch, when last listed whole. */
  seen: { branch: string; pushedAt: string | null } | null;
  /** To the default branch, oldest first. Kept, since GitHub may forget them. */
  pushes: Push[];
  snapshots: Record<string, Snapshot>;
  /** The commits that can count, oldest first. */
  versions: Version[];
  /** Branches with another file, pushed after the last of those versions. */
  newerBranches: string[];
  /** Why the last attempt failed. All else may then be from before. */
  error: string | null;
  /** GitHub's number, which outlasts a change of name. */
  id?: number;
  collectedAt?: string;
  /** GitHub's time of the last push to any branch. */
  lastPushAt?: string | null;
  /** The other branches, newest first, apart from those that only repeat the default one. */
  branches?: { name: string; commit: string; at: string | null }[];
  /** By the commit id as the staff wrote it. Null if no push brought such a commit. */
  pins?: Record<string, Version | null>;
  /** Why something was not fetched that cannot count, but might show work elsewhere. */
  unseen?: string | null;
}

export interface Push {
  commit: string;
  at: string;
  /** The account that pushed. */
  by?: string;
  /** Where the branch stood before, if no known push had put it there. */
  unlisted?: string;
}

/** What one commit holds. */
export interface Snapshot {
  committedAt: string | null;
  file: { path: string; blob: string; notes: string[] } | null;
  /** Why there is no file. */
  reason?: string;
  /** Whether its message has the trailer. Absent if the message was not read. */
  isGiven?: boolean;
  /** Files that could be the work, in the wrong place or under the wrong name. */
  others?: { path: string; blob: string }[];
  /** Whether it is the kit's own tree, or the grader's. */
  isKit?: boolean;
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
