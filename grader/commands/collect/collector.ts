// Collects one repository: what can count for those who share it, and what could show work elsewhere.

import type { Collected, History, Push, Version } from "../../core/collection";
import {
  countingPushes,
  earlierPushes,
  tooLatePush,
  unlistedCommits,
  type Terms,
} from "../../course/history";
import { GitHubError, unless, type GitHub } from "../../github/client";
import { listPushes, type Listing, type Repository } from "./listing";
import { findPinned } from "./pinned";
import type { Snapshots } from "./snapshots";

const MOST_BRANCHES = 10;

export class Collector {
  /** What is fetched goes into `student` at once, so that a failure loses none of it. */
  constructor(
    private readonly github: GitHub,
    private readonly snapshots: Snapshots,
    private readonly student: Collected,
  ) {}

  /** Throws unless all that can count is there. `terms` has one entry for each partner. */
  async collect(repository: Repository, terms: Terms[]): Promise<void> {
    const { student, snapshots } = this;
    const pinned = terms.flatMap((it) => it.pinned ?? []);
    const mayReuse = pinned.every((id) => student.pins?.[id]);
    const listing = await listPushes(this.github, repository, student, mayReuse);
    const { pushes, branches, seen, head, problem } = listing;
    Object.assign(student, { pushes, branches, seen, unseen: null });
    for (const id of pinned) await this.pin(id, listing);
    if (problem) throw new Error(problem);

    const history: History = {
      pushes,
      fileId: async (commit) => (await snapshots.fetch(student, commit)).file?.blob,
      isGiven: async (commit) =>
        Boolean((await snapshots.fetchWithCommit(student, commit)).isGiven),
    };
    const chosen = new Set<Push>();
    for (const each of terms) for (const push of await this.choose(history, each)) chosen.add(push);
    const alone = head && pushes.length === 0 ? [{ commit: head, at: null }] : [];
    const versions: Version[] = [];
    for (const push of [...alone, ...pushes.filter((it) => chosen.has(it))])
      versions.push(await this.versionAt(push));
    student.versions = versions;

    for (const { commit } of branches.slice(0, MOST_BRANCHES))
      await this.ifPossible(() => snapshots.fetch(student, commit));
    for (const snapshot of Object.values(student.snapshots))
      await this.ifPossible(() => snapshots.fetchOthers(student, snapshot));
    student.newerBranches = this.newerBranches();
  }

  private async choose(history: History, terms: Terms): Promise<Push[]> {
    const counting = await countingPushes(history, terms);
    for (const { commit, previous, mayCount } of unlistedCommits(history, terms)) {
      const fetch = async (): Promise<void> => {
        await unless([404], history.fileId(commit));
        if (previous) await history.fileId(previous.commit);
      };
      await (mayCount ? fetch() : this.ifPossible(fetch));
    }
    // A last version that does not load may have followed one that did, on time or on a late day.
    for (const push of new Set([counting[0], counting.at(-1)]))
      if (push) await this.ifPossible(() => earlierPushes(history, push));
    try {
      const tooLate = await tooLatePush(history, terms, counting);
      if (tooLate) await this.versionAt(tooLate);
      return tooLate ? [...counting, tooLate] : counting;
    } catch (error) {
      // It is fetched only to tell the student of it, unless there is nothing else.
      if (counting.length === 0 || !isOfOneRequest(error)) throw error;
      return counting;
    }
  }

  private async pin(id: string, { updates, pushes, head }: Listing): Promise<void> {
    const { student, snapshots } = this;
    const parentsOf = async (commit: string): Promise<string[]> =>
      (await unless([404], snapshots.commit(student, commit)))?.parents?.map(({ sha }) => sha) ??
      [];
    const arrivals = [
      ...[...pushes, ...updates].sort((a, b) => Date.parse(a.at) - Date.parse(b.at)),
      ...(head && pushes.length === 0 ? [{ commit: head, at: null }] : []),
    ];
    const known = student.pins?.[id];
    const push = known?.pushedAt
      ? { commit: known.commit, at: known.pushedAt }
      : await findPinned(id, arrivals, parentsOf);
    student.pins = { ...student.pins, [id]: push && (await this.versionAt(push)) };
  }

  private async versionAt(push: { commit: string; at: string | null }): Promise<Version> {
    const { committedAt } = await this.snapshots.fetchWithCommit(this.student, push.commit);
    return { commit: push.commit, pushedAt: push.at, committedAt };
  }

  /** For what cannot count. Its loss is on record, and matters only to a student with no work in sight. */
  private async ifPossible(fetch: () => Promise<unknown>): Promise<void> {
    try {
      await fetch();
    } catch (error) {
      if (!isOfOneRequest(error)) throw error;
      if (error.status !== 404) this.student.unseen = error.message;
    }
  }

  private newerBranches(): string[] {
    const { branches = [], versions, pushes, snapshots } = this.student;
    const blobAt = ({ commit }: { commit: string }): string | undefined =>
      snapshots[commit]?.file?.blob;
    const onDefault = new Set([undefined, ...[...pushes, ...versions].map(blobAt)]);
    const since = Date.parse(versions.at(-1)?.pushedAt ?? "") || 0;
    return branches
      .filter((it) => !onDefault.has(blobAt(it)) && (!it.at || Date.parse(it.at) >= since))
      .map(({ name }) => name);
  }
}

function isOfOneRequest(error: unknown): error is GitHubError {
  return error instanceof GitHubError && !error.isFatal;
}
