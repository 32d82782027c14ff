// Bubblewrap puts the student's process into namespaces of its own: no network, no other process
// in sight, and no file but Node's.

import { execFile } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";

export interface Wall {
  program: string;
  /** The command to run inside follows these. */
  flags: string[];
}

export type WallSearch = { wall: Wall } | { wall: null; reason: string };

/** Only starting Node inside it shows whether it works: many containers forbid the namespaces. */
export async function findWall(path = ""): Promise<WallSearch> {
  if (process.platform !== "linux") return { wall: null, reason: "bubblewrap needs Linux" };
  // A relative folder on the PATH could be a student's.
  const folders = path.split(delimiter).filter(isAbsolute);
  const program = folders.map((folder) => join(folder, "bwrap")).find(isExecutable);
  if (!program) return { wall: null, reason: "bubblewrap is not installed" };

  const wall = { program, flags: wallFlags() };
  return new Promise((resolve) =>
    execFile(
      program,
      [...wall.flags, process.execPath, "-e", ""],
      { env: {}, timeout: 60_000 },
      (error, _, said) => {
        const why = said.trim().split("\n")[0] || "it did not start";
        resolve(
          error ? { wall: null, reason: `bubblewrap does not work here (${why})` } : { wall },
        );
      },
    ),
  );
}

function wallFlags(): string[] {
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
    ...["--remount-ro", "/", "--chdir", "/"],
  ];
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
