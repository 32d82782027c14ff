// What one repository or folder holds, whichever layout it comes from.

import type { Version } from "../../../core/collection";
import type { Hold } from "../../../core/grades";
import type { Terms } from "../../../course/history";
import type { Role } from "../../../course/repositories";
import type { Found } from "../../../submission/choose-file";

export interface Handin {
  username: string;
  /** Of the repository or the folder, with its prefix, in lower case. */
  name: string;
  repository: string | null;
  isPublic: boolean;
  role: Role;
  /** Throws if the versions cannot be known. */
  open(terms: Terms): Promise<Opened>;
}

export interface Work {
  version: Version | null;
  found: Found;
}

/** A file that does not count. Without `found`, it is known to be there but was not fetched. */
export interface Lead {
  found: Found | null;
  /** Such as "on the branch work". */
  place: string;
  /** What would make it count. */
  remedy: string;
}

export interface Opened {
  /** Those that can count, oldest first. */
  versions: Work[];
  tooLate: Work | null;
  notes: string[];
  /** Set when the versions may not be all that there are. */
  hold: Hold | null;
  /** A file that was pushed at a time that is not known, where the time matters. */
  untimed: Lead | null;
  /** Where else the work could be, likeliest first. Asked only when the versions show none. */
  leads(): Promise<Lead[]>;
  /** Why the leads may not be all that there are. */
  unseen: string | null;
  /** Those with newer work. */
  branches: string[];
  lastPush: string | null;
  pushCount: number | null;
}

export const NOTHING: Opened = {
  versions: [],
  tooLate: null,
  notes: [],
  hold: null,
  untimed: null,
  leads: async () => [],
  unseen: null,
  branches: [],
  lastPush: null,
  pushCount: null,
};

/** A failure for which there is something better to do than to run `class` again. */
export class Unknown extends Error {
  constructor(
    message: string,
    readonly remedy: string,
  ) {
    super(message);
  }
}

export const COLLECT_AGAIN =
  "Run collect again. If that does not help, give a commit or a score in the adjustments.";
export const GIVE_SCORE = "give that score in the adjustments";

export function giveCommit(commit: string): string {
  return `give the commit ${commit.slice(0, 12)} in the adjustments`;
}

export function noSuchCommit(id: string): Unknown {
  const message = `the adjustments give the commit ${id}, which is not in this student's history`;
  return new Unknown(message, "Correct the commit in the adjustments.");
}

export const NO_WORK = {
  version: null,
  found: { bytes: null, reason: "Nothing was handed in." },
} satisfies Work;

/** A folder or a history that cannot be read costs its own student's row, and no other. */
export function open(
  handin: Handin,
  terms: Terms,
): Promise<Opened | { error: unknown; remedy?: string }> {
  return handin
    .open(terms)
    .catch((error) => ({ error, remedy: error instanceof Unknown ? error.remedy : undefined }));
}
