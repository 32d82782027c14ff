// One repository in the folder that `collect` wrote: its versions, and whether they are all there.

import { existsSync, readFileSync } from "node:fs";
import {
  filePath,
  otherFilePath,
  type Collected,
  type History,
  type Snapshot,
  type Version,
} from "../../../core/collection";
import type { Hold } from "../../../core/grades";
import {
  canCount,
  countingPushes,
  tooLatePush,
  unlistedCommits,
  type Terms,
  type Unlisted,
} from "../../../course/history";
import { daysLate } from "../../../course/rules";
import type { Found } from "../../../submission/choose-file";
import {
  COLLECT_AGAIN,
  GIVE_SCORE,
  giveCommit,
  noSuchCommit,
  NOTHING,
  Unknown,
  type Lead,
  type Opened,
  type Work,
} from "./handin";

export class CollectedHandin {
  private readonly history: History;

  /** `staff` are accounts whose pushes are not the student's. */
  constructor(
    private readonly folder: string,
    private readonly student: Collected,
    private readonly staff: Set<string | undefined>,
    private readonly now: number,
  ) {
    this.history = {
      pushes: student.pushes,
      fileId: async (commit) => this.snapshot(commit).file?.blob,
      isGiven: async (commit) => student.snapshots[commit]?.isGiven === true,
    };
  }

  /** The versions are chosen anew, since an extension may have been given after collecting. */
  async open(terms: Terms): Promise<Opened> {
    const { student, history } = this;
    const { error, pushes, snapshots, unseen, newerBranches: branches } = student;
    const own = pushes.filter(
      ({ by, commit }) => !this.staff.has(by) && !snapshots[commit]?.isGiven,
    );
    const facts = { ...NOTHING, lastPush: own.at(-1)?.at ?? null, pushCount: own.length };
    if (terms.pinned) return { ...facts, versions: [this.pinned(terms.pinned)] };
    if (error) return { ...facts, ...this.asLastSeen(error) };

    const counting = await countingPushes(history, terms);
    const tooLate = await tooLatePush(history, terms, counting).catch((error) => {
      if (counting.length === 0) throw error;
    });
    const alone =
      pushes.length === 0 ? student.versions.map(({ commit }) => this.work(commit, null)) : [];
    const versions = [...alone, ...counting.map(({ commit, at }) => this.work(commit, at))];
    const unlisted = unlistedCommits(history, terms);
    return {
      ...facts,
      versions,
      tooLate: tooLate ? this.work(tooLate.commit, tooLate.at) : null,
      hold: this.incompleteness(terms, unlisted),
      untimed: this.untimed(terms, unlisted, alone[0]?.version),
      leads: async () => this.leads(terms),
      unseen: unseen ?? this.gapAmong(unlisted),
      branches,
    };
  }

  private asLastSeen(error: string): Pick<Opened, "versions" | "hold"> {
    const versions = this.student.versions.map((it) => this.work(it.commit, it.pushedAt));
    const why = `the repository was not collected (${error.replace(/\.$/, "")})`;
    if (versions.length === 0) throw new Unknown(why, COLLECT_AGAIN);
    return { versions, hold: hold(`The last collect did not complete this repository: ${error}`) };
  }

  private incompleteness(terms: Terms, unlisted: Unlisted[]): Hold | null {
    const { collectedAt } = this.student;
    const { deadline } = terms;
    if (deadline !== null && Date.parse(collectedAt ?? "") < deadline && deadline < this.now)
      return hold("It was last collected before its deadline, which has passed.");
    const gap = this.gapAmong(unlisted.filter(({ mayCount }) => mayCount));
    return gap ? hold(gap) : null;
  }

  /** Says which of these put another file on the branch, if one did. */
  private gapAmong(commits: Unlisted[]): string | null {
    const { snapshots } = this.student;
    const blobAt = (commit: string): string | undefined => snapshots[commit]?.file?.blob;
    const gap = commits.find(
      ({ commit, previous }) =>
        previous && snapshots[commit] && blobAt(commit) !== blobAt(previous.commit),
    );
    return gap ? `GitHub lists no push of ${gap.commit.slice(0, 7)}.` : null;
  }

  /** What was there before the first push that GitHub remembers, or else a head with no push at all. */
  private untimed(
    terms: Terms,
    unlisted: Unlisted[],
    head: Version | null | undefined,
  ): Lead | null {
    const { lastPushAt, snapshots } = this.student;
    const mayBeLate =
      lastPushAt && [lastPushAt, head?.committedAt].some((at) => daysLate(terms.deadline, at) > 0);
    const first = unlisted.find(({ previous, mayCount }) => mayCount && !previous);
    const commit = (mayBeLate && head?.commit) || first?.commit;
    if (!commit || !snapshots[commit]) return null;
    const place = `in the commit ${commit.slice(0, 7)}, whose push time GitHub does not give`;
    return {
      found: this.fileAt(commit),
      place,
      remedy: "give the score that it should have",
    };
  }

  private pinned(id: string): Work {
    const { pins = {}, pushes, branches = [], snapshots } = this.student;
    const pin = pins[id];
    if (pin) return this.work(pin.commit, pin.pushedAt);
    if (pin === null) throw noSuchCommit(id);
    // A commit that a hold has named is here already.
    const [push] = [...pushes, ...branches]
      .filter(({ commit, at }) => at && commit.startsWith(id) && snapshots[commit])
      .sort((a, b) => Date.parse(a.at ?? "") - Date.parse(b.at ?? ""));
    if (push) return this.work(push.commit, push.at);
    throw new Unknown(
      `the pinned commit ${id} was not collected`,
      "Run collect again, with the same roster and adjustments.",
    );
  }

  private work(commit: string, pushedAt: string | null): Work {
    const { committedAt } = this.snapshot(commit);
    return { version: { commit, pushedAt, committedAt }, found: this.fileAt(commit) };
  }

  private fileAt(commit: string): Found {
    const { file, reason = "" } = this.snapshot(commit);
    if (!file) return { bytes: null, reason };
    const path = filePath(this.folder, this.student.username, commit, file.path);
    if (!existsSync(path)) throw new Unknown(`${path} is gone`, COLLECT_AGAIN);
    return { bytes: readFileSync(path), notes: file.notes };
  }

  private snapshot(commit: string): Snapshot {
    const snapshot = this.student.snapshots[commit];
    if (snapshot) return snapshot;
    throw new Unknown(
      "the deadline has changed and another push counts now, so run collect again",
      "Give collect the same roster and adjustments as class.",
    );
  }

  private leads(terms: Terms): Lead[] {
    const { pushes, versions, branches, newerBranches, snapshots } = this.student;
    const inTime = pushes.filter(({ at }) => canCount(terms, at));
    const onDefault =
      pushes.length > 0
        ? inTime.flatMap(({ unlisted, commit }) => (unlisted ? [unlisted, commit] : commit))
        : versions.map(({ commit }) => commit);
    const places = [
      ...onDefault.toReversed().map((commit) => ({
        commit,
        place: `in the earlier commit ${commit.slice(0, 7)}`,
        branch: "",
      })),
      ...(branches ?? []).map(({ commit, name }) => ({
        commit,
        place: `on the branch ${name}`,
        branch: ` on the branch ${name}`,
      })),
    ].filter(({ commit }) => snapshots[commit]);
    const unfetched = branches ? [] : newerBranches;
    return [
      ...places.flatMap(({ commit, place, branch }) => [
        { found: this.fileAt(commit), place, remedy: giveCommit(commit) },
        ...this.othersAt(commit, branch),
      ]),
      ...unfetched.map((name) => ({
        found: null,
        place: `on the branch ${name}`,
        remedy: "run collect again, and give the commit that class then names",
      })),
    ];
  }

  private othersAt(commit: string, branch: string): Lead[] {
    return (this.snapshot(commit).others ?? []).flatMap(({ path, blob }) => {
      const saved = otherFilePath(this.folder, this.student.username, blob);
      if (!existsSync(saved)) return [];
      const found = { bytes: readFileSync(saved), notes: [] };
      return [{ found, place: `at ${path}${branch}`, remedy: GIVE_SCORE }];
    });
  }
}

function hold(reason: string): Hold {
  return { kind: "failure", reason, remedy: COLLECT_AGAIN };
}
