// Bubblewrap puts the student's process into namespaces of its own: no network, no other process
// in sight, and no file but Node's.

import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Readable } from "node:stream";
import { orNull } from "../core/errors";

export interface Isolation {
  program: string;
  /** The command to run inside follows these. */
  flags: string[];
}

export type IsolationSearch = { isolation: Isolation } | { isolation: null; reason: string };

/** Only starting Node inside it shows whether it works: many containers forbid the namespaces. */
export async function findIsolation(path = ""): Promise<IsolationSearch> {
  if (process.platform !== "linux") return { isolation: null, reason: "bubblewrap needs Linux" };
  return tried("bubblewrap", onPath("bwrap", path), bubblewrapFlags);
}

/**
 * For a container that has no namespaces to give, such as Gradescope's. Another user's process
 * cannot signal ours, or open what only root may.
 */
export async function asNobody(path = ""): Promise<IsolationSearch> {
  const flags = [
    "--reuid=65534",
    "--regid=65534",
    "--clear-groups",
    "--no-new-privs",
    "--pdeathsig=KILL",
  ];
  const search = await tried("setpriv", onPath("setpriv", path), () => flags);
  if (!search.isolation) throw new Error(`the code cannot be run as nobody: ${search.reason}`);
  return search;
}

function onPath(name: string, path: string): string | undefined {
  // A relative folder on the PATH could be a student's.
  const folders = path.split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

async function tried(
  name: string,
  program: string | undefined,
  flags: () => string[],
): Promise<IsolationSearch> {
  if (!program) return { isolation: null, reason: `${name} is not installed` };
  const isolation = { program, flags: flags() };
  const child = startNode([], "", isolation);
  let said = "";
  child.stderr.on("data", (chunk) => (said += chunk));
  child.on("error", (error) => (said += error.message));
  for (const stream of [child.stdout, child.stdio[3] as Readable]) stream.resume();
  if ((await new Promise((resolve) => child.on("close", resolve))) === 0) return { isolation };
  return {
    isolation: null,
    reason: `${name} does not work here (${said.trim().split("\n")[0] || "it did not start"})`,
  };
}

function bubblewrapFlags(): string[] {
  // Looking up the names of sockets would make the report slow.
  Object.assign(process.report, { excludeNetwork: true });
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  const libraries = sharedObjects.filter((path) => isAbsolute(path) && !path.endsWith(".node"));
  // Debian's and Fedora's builds keep some of Node's own JavaScript in files.
  const ownScripts = process.execPath.startsWith("/usr/bin/")
    ? [
        "/usr/share/nodejs",
        "/usr/lib/node_modules/cjs-module-lexer",
        "/usr/lib/node_modules/undici",
      ]
    : [];
  return [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--as-pid-1", "--cap-drop", "ALL"],
    ...[process.execPath, ...libraries, ...ownScripts].flatMap((path) => [
      "--ro-bind-try",
      path,
      path,
    ]),
    ...["--setenv", "LD_LIBRARY_PATH", [...new Set(libraries.map(dirname))].join(":")],
    ...["--remount-ro", "/", "--chdir", "/", "--info-fd", "3"],
  ];
}

function isExecutable(path: string): boolean {
  return orNull(() => accessSync(path, constants.X_OK)) !== null;
}

/** Starts a script as the student's process is started. Bubblewrap reports its id on stream 3. */
export function startNode(
  flags: string[],
  code: string,
  isolation: Isolation | null,
): ChildProcessWithoutNullStreams {
  const node = [...flags, "-e", code];
  // Node passes NODE_V8_COVERAGE on unless it is given a value.
  const options = { env: { TZ: "UTC", NODE_V8_COVERAGE: "" }, windowsHide: true };
  if (!isolation) return spawn(process.execPath, node, options);
  const args = [...isolation.flags, process.execPath, ...node];
  return spawn(isolation.program, args, {
    ...options,
    cwd: "/",
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
}
