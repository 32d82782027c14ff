// Fetches what single commits hold. Nothing is compiled or run: this process has the token.

import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import {
  filePath,
  hasTrailer,
  otherFilePath,
  type Collected,
  type Snapshot,
} from "../../core/collection";
import { writeWhole } from "../../core/files";
import { chooseFile, kindOfGitMode, type TreeEntry } from "../../submission/choose-file";
import { isKitTree, otherFiles } from "../../submission/other-files";
import { GitHubError, type GitHub } from "../../github/client";

export const READ = "contents: read";
const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

interface Tree {
  truncated?: boolean;
  tree: { path: string; mode: string; sha: string; size?: number }[];
}

interface Commit {
  message?: string;
  committer?: { date: string } | null;
  tree?: { sha: string };
  parents?: { sha: string }[];
}

export class Snapshots {
  /** Where each blob has been saved. The starter is the same in every repository. */
  private readonly saved = new Map<string, string>();

  constructor(
    private readonly github: GitHub,
    private readonly out: string,
    private readonly home: string,
  ) {}

  /** Unlike /commits, this works out no diff, which GitHub refuses when it is heavy. */
  commit({ repository }: Collected, commit: string): Promise<Commit> {
    return this.github.get(`/repos/${repository}/git/commits/${checked(commit)}`, READ);
  }

  /** Adds it to the student's record, unless it is there already. */
  async fetch(student: Collected, commit: string): Promise<Snapshot> {
    const known: Snapshot | undefined = student.snapshots[commit];
    const pathOf = (path: string): string => filePath(this.out, student.username, commit, path);
    if (known?.others) {
      if (known.file) await this.save(student, known.file.blob, pathOf(known.file.path));
      return known;
    }
    const entries = await this.entries(student, checked(commit));
    const choice = chooseFile(entries, this.home);
    const { entry } = choice;
    if (entry) await this.save(student, entry.sha, pathOf(entry.path));
    return (student.snapshots[commit] = {
      committedAt: known?.committedAt ?? null,
      ...(entry
        ? { file: { path: entry.path, blob: entry.sha, notes: choice.notes } }
        : { file: null, reason: choice.reason }),
      others: otherFiles(entries, this.home, entry?.path).map(({ path, sha }) => ({
        path,
        blob: checked(sha),
      })),
      isKit: isKitTree(entries, this.home) || undefined,
    });
  }

  /** The same, with the commit's date and whether it is given. */
  async fetchWithCommit(student: Collected, commit: string): Promise<Snapshot> {
    const snapshot = await this.fetch(student, commit);
    if (snapshot.isGiven !== undefined) return snapshot;
    const { message = "", committer } = await this.commit(student, commit);
    return Object.assign(snapshot, {
      committedAt: committer?.date ?? null,
      isGiven: hasTrailer(message),
    });
  }

  async fetchOthers(student: Collected, { others = [] }: Snapshot): Promise<void> {
    for (const { blob } of others)
      await this.save(student, blob, otherFilePath(this.out, student.username, blob));
  }

  private async save({ repository }: Collected, blob: string, path: string): Promise<void> {
    if (existsSync(path)) return;
    const copy = this.saved.get(blob);
    const download = async (): Promise<Buffer> => {
      const address = `/repos/${repository}/git/blobs/${blob}`;
      const { content } = await this.github.get<{ content: string }>(address, READ);
      return Buffer.from(content, "base64");
    };
    writeWhole(path, copy ? readFileSync(copy) : await download());
    this.saved.set(blob, path);
  }

  /** From the tree, since the contents endpoint would follow a symbolic link. */
  private async entries(
    student: Collected,
    commit: string,
  ): Promise<(TreeEntry & { sha: string })[]> {
    const get = (tree: string): Promise<Tree> =>
      this.github.get(`/repos/${student.repository}/git/trees/${tree}`, READ);
    const whole = await get(`${commit}?recursive=1`).catch(async (error): Promise<Tree> => {
      // GitHub answers 404 for a tree with nothing in it.
      const isAbsent = error instanceof GitHubError && error.status === 404;
      if (isAbsent && (await this.commit(student, commit)).tree?.sha === EMPTY_TREE)
        return { tree: [] };
      throw error;
    });
    let { tree } = whole.truncated ? await get(commit) : whole;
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

/** An id becomes part of a path on this disk. */
function checked(id: string): string {
  if (!/^\w+$/.test(id)) throw new Error(`GitHub sent the odd id ${id}.`);
  return id;
}
