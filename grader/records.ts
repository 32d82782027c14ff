// What `collect` leaves for `class`, and `class` for `post`. Times are ISO 8601, in UTC.

/** Lies in the top folder that `collect` wrote, where no student's clone can put a file. */
export const COLLECTION_FILE = "collection.json";

export interface Collection {
  format: 1;
  students: CollectedStudent[];
}

export interface CollectedStudent {
  /** In lower case. Also the name of the student's subfolder. */
  username: string;
  /** OWNER/NAME. */
  repository: string;
  /** Oldest first. The file of each lies in USERNAME/COMMIT/, if that commit has one. */
  versions: Version[];
  /** Branches with work that is newer than the default branch's. */
  newerBranches: string[];
  /** Why the last attempt to fetch this repository failed. `versions` is then from before. */
  error: string | null;
}

export interface Version {
  commit: string;
  /** By the server's clock. Null where only the commit's own date is known. */
  pushedAt: string | null;
  /** By the student's clock. */
  committedAt: string | null;
}

/** Lies in the folder that `class` wrote, beside results/USERNAME.json. */
export const GRADES_FILE = "grades.json";

export interface Grades {
  format: 1;
  students: Grade[];
}

export interface Grade {
  username: string;
  status: "graded" | "missing" | "grader-error";
  /** Known only for what `collect` fetched. */
  repository: string | null;
  /** The version that counts. */
  version: Version | null;
  /** Before penalty and adjustment. */
  rawScore: number | null;
  daysLate: number;
  /** Points taken off for lateness. */
  penalty: number;
  adjustment: number;
  adjustmentReason: string;
  total: number | null;
  maxScore: number;
}
