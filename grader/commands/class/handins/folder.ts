// One student's folder: a clone, or a plain one.

import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import type { History, Push } from "../../../core/collection";
import { decodeText } from "../../../core/files";
import type { TreeEntry, Found } from "../../../submission/choose-file";
import { findSubmission } from "../../../submission/find";
import { otherFiles } from "../../../submission/other-files";
import { branchesOf, commitNamed, commitsOf, fileAt } from "./clone";
import {
  GIVE_SCORE,
  giveCommit,
  noSuchCommit,
  NOTHING,
  type Lead,
  type Opened,
  type Work,
} from "./handin";
import {
  canCount,
  countingPushes,
  earlierPushes,
  tooLatePush,
  type Terms,
} from "../../../course/history";

const MOST_DEPTH = 5;
const MOST_ENTRIES = 5000;

/** A link, or a file of this name, could point at another student's history. */
export function isClone(folder: string): boolean {
  try {
    return lstatSync(join(folder, ".git")).isDirectory();
  } catch {
    return false;
  }
}

export async function openFolder(folder: string, home: string, terms: Terms): Promise<Opened> {
  // Throws for a folder that cannot be read, which is not one without the file.
  readdirSync(folder);
  // With the dot, a folder is looked into even if it has the very name of the file.
  const newest = findSubmission(`${folder}${sep}.`, home);
  const commits = isClone(folder) ? await commitsOf(folder).catch(() => null) : [];
  if (!commits?.length) {
    if (terms.pinned) throw noSuchCommit(terms.pinned);
    const notes = [
      ...(commits ? [] : ["Git could not read this clone's history."]),
      ...(terms.deadline === null ? [] : ["No time is known, so there is no late penalty."]),
    ];
    const versions = [{ version: null, found: newest }];
    return { ...NOTHING, versions, notes, leads: async () => misplaced(folder, home) };
  }

  const files = new Map<string, Found>([[commits[commits.length - 1].commit, newest]]);
  async function work({ commit, at }: Push): Promise<Work> {
    const found = files.get(commit) ?? (await fileAt(folder, commit, home));
    files.set(commit, found);
    return { version: { commit, pushedAt: null, committedAt: at }, found };
  }
  const own = commits.filter(({ isGiven }) => !isGiven);
  const facts = { ...NOTHING, lastPush: own.at(-1)?.at ?? null, pushCount: own.length };
  if (terms.pinned) {
    const pinned = await commitNamed(folder, terms.pinned);
    if (!pinned) throw noSuchCommit(terms.pinned);
    return { ...facts, versions: [await work(pinned)] };
  }

  const history: History = {
    pushes: commits,
    async fileId(commit) {
      const { bytes } = (await work({ commit, at: "" })).found;
      // As text, since a checkout may have other line ends than the commit.
      return bytes ? decodeText(bytes) : undefined;
    },
    isGiven: async (commit) => !own.some((it) => it.commit === commit),
  };
  const counting = await countingPushes(history, terms);
  const tooLate = await tooLatePush(history, terms, counting).catch((error) => {
    if (counting.length === 0) throw error;
  });

  const unmerged = await branchesOf(folder).catch(() => []);
  const last = tooLate ?? counting[counting.length - 1];
  const branches: string[] = [];
  for (const { name, commit, at } of unmerged) {
    const id = Date.parse(at) >= Date.parse(last.at) ? await history.fileId(commit) : undefined;
    if (id && id !== (await history.fileId(last.commit))) branches.push(name);
  }

  async function leads(): Promise<Lead[]> {
    const places: [Push, string][] = [];
    for (const push of new Set([counting.at(-1), counting[0]])) {
      for (const it of push ? await earlierPushes(history, push) : [])
        places.push([it, `in the earlier commit ${it.commit.slice(0, 7)}`]);
    }
    for (const it of unmerged) places.push([it, `on the branch ${it.name}`]);
    const isInTime = canCount(terms, own.at(-1)?.at ?? null);
    const found = isInTime ? misplaced(folder, home) : [];
    for (const [push, place] of places)
      found.push({ found: (await work(push)).found, place, remedy: giveCommit(push.commit) });
    return found;
  }
  const versions = await Promise.all(counting.map(work));
  return { ...facts, versions, branches, tooLate: tooLate ? await work(tooLate) : null, leads };
}

function misplaced(folder: string, home: string): Lead[] {
  return otherFiles(entriesIn(folder), home).map(({ path }) => ({
    found: { bytes: readFileSync(join(folder, path)), notes: [] },
    place: `at ${path}`,
    remedy: GIVE_SCORE,
  }));
}

/** The files nearest the top. No link is followed. */
function entriesIn(folder: string): TreeEntry[] {
  const entries: TreeEntry[] = [];
  const queue = ["."];
  for (const parent of queue) {
    for (const name of readdirSync(join(folder, parent))) {
      const path = posix.join(parent, name);
      const stats = lstatSync(join(folder, path), { throwIfNoEntry: false });
      const isWanted = !/^(\.|node_modules$)/.test(name) && path.split("/").length < MOST_DEPTH;
      if (stats?.isDirectory() && isWanted) queue.push(path);
      if (stats?.isFile()) entries.push({ path, kind: "file", size: stats.size });
    }
    if (entries.length + queue.length > MOST_ENTRIES) break;
  }
  return entries;
}
