// Fetches the versions of one student's file that can count, with the server's push times.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { chooseFile, kindOfGitMode, type Entry } from "../submission/choose-file";
import { writeWhole } from "../core/files";
import { versionsOf, type Collected, type Push, type Snapshot } from "../core/records";
import { unless, type GitHub } from "./client";

export interface Repository {
  name: string;
  full_name: string;
  default_branch: string;
  pushed_at: string | null;
  private?: boolean;
  is_template?: boolean;
}

interface Activity {
  ref: string;
  after: string;
  timestamp: string;
}

interface Tree {
  truncated?: boolean;
  tree: { path: string; mode: string; sha: string; size?: number }[];
}

interface Commit {
  sha: string;
  commit: { committer: { date: string } | null };
}

const READ = "contents: read";
const EMPTY_REPOSITORY = 409;
/** The list of activity can lag behind the repository's own time of its last push. */
const SAME_PUSH_MS = 5000;

export function notYetCollected(username: string, repository: Repository): Collected {
  return {
    username,
    repository: repository.full_name,
    isPublic: repository.private === false,
    seen: null,
    pushes: [],
    snapshots: {},
    versions: [],
    newerBranches: [],
    error: "collect was stopped before it got here",
  };
}

export async function checkAccess(github: GitHub, { full_name }: Repository): Promise<void> {
  await unless([EMPTY_REPOSITORY], github.get(`/repos/${full_name}/activity?per_page=1`, READ));
}

export class Collector {
  constructor(
    private readonly github: GitHub,
    private readonly out: string,
    private readonly home: string,
  ) {}

  /** `choose` picks the pushes that can count. Whatever `before` has is not fetched again. */
  async collect(
    repository: Repository,
    before: Collected,
    choose: (pushes: Push[]) => Push[],
  ): Promise<Collected> {
    const { default_branch: branch, pushed_at: pushedAt } = repository;
    const isUnchanged =
      pushedAt && before.seen?.pushedAt === pushedAt && before.seen.branch === branch;
    const student = { ...before, ...(isUnchanged ? {} : await this.history(repository, before)) };
    student.snapshots = { ...before.snapshots };

    // Without a record of its pushes, a repository has only its newest commit, and that commit's date.
    const head =
      student.pushes.length === 0 ? await this.commit(student, encodeURIComponent(branch)) : null;
    const chosen = head ? [{ commit: head.sha, at: null }] : choose(student.pushes);
    for (const { commit } of chosen) {
      if (!/^\w+$/.test(commit)) throw new Error(`GitHub sent the odd commit id ${commit}`);
      const known: Snapshot | undefined = student.snapshots[commit];
      const isOnDisk =
        known &&
        (!known.file || existsSync(join(this.out, student.username, commit, known.file.path)));
      if (!isOnDisk) student.snapshots[commit] = await this.snapshot(student, commit);
    }
    return { ...student, versions: versionsOf(chosen, student.snapshots), error: null };
  }

  private async history(repository: Repository, before: Collected): Promise<Partial<Collected>> {
    const { full_name, default_branch: branch, pushed_at: pushedAt } = repository;
    const listed = await unless(
      [EMPTY_REPOSITORY],
      this.github.list<Activity>(`/repos/${full_name}/activity`, READ),
    );
    const byTime = (a: Push, b: Push): number => Date.parse(a.at) - Date.parse(b.at);
    const all = (listed ?? [])
      .map(({ ref, after, timestamp }) => ({
        branch: ref.replace("refs/heads/", ""),
        commit: after,
        at: timestamp,
      }))
      .reverse()
      .sort(byTime);
    const isDeletion = ({ commit }: Push): boolean => /^0+$/.test(commit);

    const fresh = all
      .filter((it) => it.branch === branch && !isDeletion(it))
      .map(({ commit, at }) => ({ commit, at }));
    const forgotten = before.pushes.filter(
      (old) => !fresh.some(({ commit, at }) => commit === old.commit && at === old.at),
    );
    const pushes = [...forgotten, ...fresh].sort(byTime);
    const last = pushes.at(-1);
    const newer = [...new Map(all.map((it) => [it.branch, it])).values()].filter(
      (it) =>
        !isDeletion(it) &&
        (!last || byTime(it, last) > 0) &&
        !pushes.some(({ commit }) => commit === it.commit),
    );
    const isComplete =
      Date.parse(all.at(-1)?.at ?? "") >= Date.parse(pushedAt ?? "") - SAME_PUSH_MS;
    return {
      pushes,
      // Both platforms make the branch "feedback" themselves.
      newerBranches: newer.map((it) => it.branch).filter((name) => name !== "feedback"),
      seen: isComplete ? { branch, pushedAt } : null,
    };
  }

  private commit({ repository }: Collected, ref: string): Promise<Commit | null> {
    return unless(
      [404, EMPTY_REPOSITORY, 422],
      this.github.get<Commit>(`/repos/${repository}/commits/${ref}?per_page=1`, READ),
    );
  }

  private async snapshot(student: Collected, commit: string): Promise<Snapshot> {
    const committedAt = (await this.commit(student, commit))?.commit.committer?.date ?? null;
    const choice = chooseFile(await this.entries(student, commit), this.home);
    if (!choice.entry) return { committedAt, file: null, reason: choice.reason };

    const { path, sha } = choice.entry;
    const { content } = await this.github.get<{ content: string }>(
      `/repos/${student.repository}/git/blobs/${sha}`,
      READ,
    );
    writeWhole(join(this.out, student.username, commit, path), Buffer.from(content, "base64"));
    return { committedAt, file: { path, blob: sha, notes: choice.notes } };
  }

  /** From the tree, since the contents endpoint would follow a symbolic link. */
  private async entries(
    { repository }: Collected,
    commit: string,
  ): Promise<(Entry & { sha: string })[]> {
    const get = (tree: string): Promise<Tree> =>
      this.github.get(`/repos/${repository}/git/trees/${tree}`, READ);
    let { tree } = await get(`${commit}?recursive=1`).then((whole) =>
      whole.truncated ? get(commit) : whole,
    );
    const home = tree.find(
      ({ path, mode }) => mode === "040000" && path.toLowerCase() === posix.dirname(this.home),
    );
    if (home && !tree.some(({ path }) => path.startsWith(`${home.path}/`))) {
      tree = [
        ...tree,
        ...(await get(home.sha)).tree.map((it) => ({ ...it, path: `${home.path}/${it.path}` })),
      ];
    }
    return tree.map(({ path, mode, sha, size = 0 }) => ({
      path,
      sha,
      size,
      kind: kindOfGitMode(mode),
    }));
  }
}
