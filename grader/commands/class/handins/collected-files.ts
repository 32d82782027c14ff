// The files that `collect` saved for one repository.

import { existsSync, readFileSync } from "node:fs";
import { filePath, otherFilePath, type Collected, type Snapshot } from "../../../core/collection";
import type { Found } from "../../../submission/choose-file";
import { COLLECT_AGAIN, GIVE_SCORE, giveCommit, Unknown, type Lead, type Work } from "./handin";
import { canCount, type Terms } from "../../../course/history";

export class CollectedFiles {
  constructor(
    private readonly folder: string,
    private readonly student: Collected,
  ) {}

  work(commit: string, pushedAt: string | null): Work {
    const { committedAt } = this.snapshot(commit);
    return { version: { commit, pushedAt, committedAt }, found: this.fileAt(commit) };
  }

  fileAt(commit: string): Found {
    const { file, reason = "" } = this.snapshot(commit);
    if (!file) return { bytes: null, reason };
    const path = filePath(this.folder, this.student.username, commit, file.path);
    if (!existsSync(path)) throw new Unknown(`${path} is gone`, COLLECT_AGAIN);
    return { bytes: readFileSync(path), notes: file.notes };
  }

  snapshot(commit: string): Snapshot {
    const snapshot = this.student.snapshots[commit];
    if (snapshot) return snapshot;
    throw new Unknown(
      "the deadline has changed and another push counts now, so run collect again",
      "Give collect the same roster and adjustments as class.",
    );
  }

  leads(terms: Terms): Lead[] {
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
