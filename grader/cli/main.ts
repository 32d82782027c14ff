import { readLine } from "./stdin";
import type { Assignment } from "../engine/assignment";
import { startWorker } from "../workers/worker-process";
import { findIsolation } from "../sandbox/isolation";
import { runCommand, type Commands, type Io } from "./command";

/** Runs a command as this process, or else serves as a worker. `script` is the caller's file. */
export async function main<A extends Assignment>(
  script: string,
  commands: Commands<A>,
  assignment: A,
  argv = process.argv.slice(2),
): Promise<void> {
  if (argv[0] === "worker" && process.send) {
    return (await import("../workers/worker")).serve(assignment);
  }
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (error.code !== "EPIPE") throw error;
  });
  process.exitCode = await runCommand(commands, assignment, argv, realIo(script));
}

export function realIo(script: string): Io {
  return {
    out: (text) => process.stdout.write(text),
    err: (text) => process.stderr.write(text),
    env: process.env,
    readLine,
    outIsTerminal: process.stdout.isTTY === true,
    errIsTerminal: process.stderr.isTTY === true,
    clock: { now: Date.now, sleep: (ms) => new Promise((wake) => setTimeout(wake, ms)) },
    startWorker: () => startWorker(script),
    findIsolation: () => findIsolation(process.env.PATH),
  };
}
