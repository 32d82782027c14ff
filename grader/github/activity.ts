// From GitHub's list of activity to the pushes of the default branch, under any name that it has had.

import type { Push } from "../core/collection";

export interface Activity {
  ref: string;
  before?: string;
  after: string;
  timestamp: string;
  activity_type?: string;
  actor?: { login: string } | null;
}

export interface Update {
  branch: string;
  commit: string;
  at: string;
  before: string | undefined;
  by: string | undefined;
  isCreation: boolean;
}

/** The commit of each branch that exists now, by its name. */
export type Heads = Map<string, string>;

const NO_COMMIT = /^0+$/;

/** Oldest first, without deletions. */
export function updatesOf(activity: Activity[]): Update[] {
  return activity
    .filter(({ ref, after }) => !NO_COMMIT.test(after) && !/^refs\/(?!heads\/)/.test(ref))
    .map(({ ref, before, after, timestamp, activity_type, actor }) => ({
      branch: ref.replace(/^refs\/heads\//, ""),
      commit: after,
      at: timestamp,
      before: before && !NO_COMMIT.test(before) ? before : undefined,
      by: actor?.login,
      isCreation: activity_type === "branch_creation",
    }))
    .reverse()
    .sort(byTime);
}

/** Those of `known` that GitHub no longer lists stay. */
export function defaultPushes(
  updates: Update[],
  branch: string,
  heads: Heads,
  known: Push[],
): Push[] {
  const listed = new Set(updates.map(({ commit, at }) => `${commit} ${at}`));
  const forgotten = known
    .filter(({ commit, at }) => !listed.has(`${commit} ${at}`))
    .map((push) => ({ ...push, before: push.unlisted }));
  return [...forgotten, ...lineOf(updates, branch, heads.get(branch), heads)]
    .sort(byTime)
    .map(({ commit, at, by, before }, i, all) => ({
      commit,
      at,
      by,
      unlisted: before === all[i - 1]?.commit ? undefined : before,
    }));
}

/** GitHub does not say how it lists a rename, so a branch is traced by the commit that it began at. */
function lineOf(updates: Update[], name: string, tip: string | undefined, heads: Heads): Update[] {
  const own = updates.filter(({ branch }) => branch === name);
  const created = own.findLastIndex(({ isCreation }) => isCreation);
  const run = own.slice(Math.max(0, created));
  const first: Update | undefined = run[0];
  const earlier = first ? updates.slice(0, updates.indexOf(first)) : updates;
  const origin = first ? (first.isCreation ? first.commit : first.before) : tip;

  // The oldest branch comes first.
  const tips = [...new Map(earlier.map((update) => [update.branch, update])).values()];
  const renamed = tips.find(({ branch, commit }) => commit === origin && !heads.has(branch));
  // Before a branch was ever there, another was the default one.
  const former = renamed ?? (created === 0 ? tips[0] : undefined) ?? own[created - 1];
  if (!former) return run;
  const isSamePush = first?.isCreation && first.commit === former.commit;
  return [
    ...lineOf(earlier, former.branch, former.commit, heads),
    ...run.slice(isSamePush ? 1 : 0),
  ];
}

/** Leaves out a branch that holds only what the default one had already. Newest first. */
export function otherBranches(
  updates: Update[],
  heads: Heads,
  defaultBranch: string,
  pushes: Push[],
): { name: string; commit: string; at: string | null }[] {
  const timeOf = (at: string | null): number => (at ? Date.parse(at) : Number.MAX_SAFE_INTEGER);
  return [...heads]
    .filter(([name]) => name !== defaultBranch)
    .map(([name, commit]) => {
      const update = updates.findLast((it) => it.branch === name && it.commit === commit);
      return { name, commit, at: update?.at ?? null };
    })
    .filter(
      ({ commit, at }) => !pushes.some((it) => it.commit === commit && timeOf(it.at) <= timeOf(at)),
    )
    .sort((a, b) => timeOf(b.at) - timeOf(a.at));
}

function byTime(a: { at: string }, b: { at: string }): number {
  return Date.parse(a.at) - Date.parse(b.at);
}
