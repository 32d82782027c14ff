// What each student has handed in, from any of the layouts that `class` takes.

import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { findSubmission } from "../submission/find";
import type { Found } from "../submission/choose-file";
import { InputError } from "../core/errors";
import {
  COLLECTION_FILE,
  readRecords,
  versionsOf,
  type Collected,
  type Version,
} from "../core/records";
import { commitsOf, fileAt } from "./clone";
import { lastOfEachDay } from "./rules";

export interface Handin {
  username: string;
  repository: string | null;
  isPublic: boolean;
  /** The versions to grade, oldest first. Throws if they cannot be known. */
  open(
    deadline: number | null,
  ): Promise<{ versions: { version: Version | null; found: Found }[]; notes: string[] }>;
}

export interface Layout {
  /** Where the student's file lies in a repository. */
  home: string;
  /** To strip from the names of the folders. */
  prefix: string | undefined;
  /** From the roster. */
  usernames: Set<string>;
  /** A subfolder that is no student's. */
  out: string;
}

export function findHandins(folder: string, layout: Layout): Handin[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory())
    throw new InputError(`There is no folder ${folder}.`);
  if (existsSync(join(folder, COLLECTION_FILE))) {
    return readRecords<Collected>(join(folder, COLLECTION_FILE)).map((student) =>
      collected(folder, student),
    );
  }

  const isFolder = (name: string): boolean =>
    statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory() ?? false;
  const names = readdirSync(folder)
    .filter(
      (name) =>
        !/^(\.|__MACOSX$)/.test(name) &&
        isFolder(name) &&
        resolve(folder, name) !== resolve(layout.out),
    )
    .sort();
  if (names.length === 1 && assignmentOf(names[0]))
    return findHandins(join(folder, names[0]), layout);
  if (names.length === 0)
    throw new InputError(`${folder} has no subfolder. Each student needs one.`);

  const lower = names.map((name) => name.normalize("NFC").toLowerCase());
  const prefix = prefixOf(
    layout.prefix ?? assignmentOf(basename(resolve(folder))),
    lower,
    layout.usernames,
  );
  const usernames = lower.map(
    (name) => (name.startsWith(prefix) && name.slice(prefix.length)) || name,
  );
  return names.map((name, i) => {
    const first = usernames.indexOf(usernames[i]);
    if (first !== i)
      throw new InputError(
        `The folders ${names[first]} and ${name} both belong to ${usernames[i]}.`,
      );
    return { username: usernames[i], ...inFolder(join(folder, name), layout.home) };
  });
}

/** From the name that `gh classroom clone` or `gh teacher download` gives its folder. */
function assignmentOf(name: string): string | undefined {
  return /^(.+?)(-submissions|_submissions_[\d_T]+)$/.exec(name)?.[1];
}

export function withHyphen(prefix: string): string {
  return prefix.toLowerCase().replace(/(?<=[^-])$/, "-");
}

/** Without a name to go by: the one prefix of every folder that leaves usernames of the roster. */
function prefixOf(named: string | undefined, names: string[], usernames: Set<string>): string {
  if (named !== undefined) return withHyphen(named);
  if (names.some((name) => usernames.has(name))) return "";
  const fitting = [...names[0].matchAll(/-/g)]
    .map(({ index }) => names[0].slice(0, index + 1))
    .filter((prefix) => names.every((name) => name.startsWith(prefix)))
    .filter((prefix) => names.some((name) => usernames.has(name.slice(prefix.length))));
  return fitting.length === 1 ? fitting[0] : "";
}

function collected(folder: string, student: Collected): Handin {
  const { username, repository, isPublic, versions, snapshots, newerBranches, error } = student;
  function fileOf({ commit }: Version): Found {
    const { file, reason = "" } = snapshots[commit];
    return file
      ? { bytes: readFileSync(join(folder, username, commit, file.path)), notes: file.notes }
      : { bytes: null, reason };
  }
  return {
    username,
    repository,
    isPublic,
    async open(deadline) {
      if (error && versions.length === 0)
        throw new Error(`the repository was not collected (${error})`);
      // Chosen anew, since an extension may have been given after collecting.
      const counting = lastOfEachDay(student.pushes, deadline);
      if (counting.some(({ commit }) => !snapshots[commit])) {
        throw new Error(
          "the deadline has changed and another push counts now, so run collect again",
        );
      }
      const chosen = counting.length === 0 ? versions : versionsOf(counting, snapshots);
      const notes = [
        ...(error ? [`From an earlier collect, since the last one failed: ${error}`] : []),
        ...(newerBranches.length > 0
          ? [`Newer work is on ${newerBranches.join(", ")}, which is not graded.`]
          : []),
      ];
      return { versions: chosen.map((version) => ({ version, found: fileOf(version) })), notes };
    },
  };
}

function inFolder(folder: string, home: string): Omit<Handin, "username"> {
  // A link, or a file of this name, could point at another student's history.
  const isClone = lstatSync(join(folder, ".git"), { throwIfNoEntry: false })?.isDirectory();
  return {
    repository: isClone ? basename(folder) : null,
    isPublic: false,
    async open(deadline) {
      const newest = findSubmission(folder, home);
      const notes: string[] = [];
      const history = isClone ? await commitsOf(folder).catch(() => null) : [];
      if (!history) notes.push("Git could not read this clone's history.");
      const commits = lastOfEachDay(history ?? [], deadline);
      if (commits.length === 0) {
        if (deadline !== null) notes.push("No time is known, so there is no late penalty.");
        return { versions: [{ version: null, found: newest }], notes };
      }
      const versions = [];
      for (const { commit, at } of commits) {
        const found =
          commit === commits.at(-1)?.commit ? newest : await fileAt(folder, commit, home);
        versions.push({ version: { commit, pushedAt: null, committedAt: at }, found });
      }
      return { versions, notes };
    },
  };
}
