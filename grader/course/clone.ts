// The history of a cloned repository. A clone knows commit dates, and not when they were pushed.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { chooseFile, kindOfGitMode, type Found } from "../submission/choose-file";

/** Only commands that read objects: the folder's own Git settings could make others run a program. */
async function git(folder: string, ...args: string[]): Promise<Buffer> {
  const { PATH, SystemRoot } = process.env;
  const env = { PATH, SystemRoot, GIT_ALLOW_PROTOCOL: "none", GIT_NO_LAZY_FETCH: "1" };
  const options = { env, encoding: "buffer", timeout: 60_000, maxBuffer: 2 ** 26 } as const;
  return (await promisify(execFile)("git", ["--git-dir", join(folder, ".git"), ...args], options))
    .stdout;
}

/** Oldest first. */
export async function commitsOf(folder: string): Promise<{ commit: string; at: string }[]> {
  const lines = await git(
    folder,
    "rev-list",
    "--first-parent",
    "--timestamp",
    "--reverse",
    "--ignore-missing",
    "HEAD",
    "--",
  );
  return [...lines.toString().matchAll(/^(\d+) (\w+)$/gm)].map(([, seconds, commit]) => ({
    commit,
    at: new Date(Number(seconds) * 1000).toISOString(),
  }));
}

export async function fileAt(folder: string, commit: string, home: string): Promise<Found> {
  const listing = await git(folder, "ls-tree", "-r", "-t", "-l", "-z", "--full-tree", commit);
  const entries = [...listing.toString().matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/g)].map(
    ([, mode, blob, size, path]) => ({ path, blob, kind: kindOfGitMode(mode), size: Number(size) }),
  );
  const choice = chooseFile(entries, home);
  if (!choice.entry) return { bytes: null, reason: choice.reason };
  return { bytes: await git(folder, "cat-file", "blob", choice.entry.blob), notes: choice.notes };
}
