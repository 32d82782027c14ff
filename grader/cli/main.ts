import { readLine } from "../core/stdin";
import type { Assignment } from "../engine/assignment";
import { startWorker } from "../engine/worker-process";
import { findWall } from "../sandbox/wall";
import { runCommand, type Commands } from "./command";

/** Runs a command as this process, or else serves the process that started this one. */
export async function main<A extends Assignment>(
  commands: Commands<A>,
  assignment: A,
  argv = process.argv.slice(2),
): Promise<void> {
  if (argv[0] === "worker" && process.send) {
    return (await import("../engine/worker")).serve(assignment);
  }
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (error.code !== "EPIPE") throw error;
  });
  const nodeFlags = process.execArgv.filter((flag) => !flag.startsWith("--inspect"));
  process.exitCode = await runCommand(commands, assignment, argv, {
    out: (text) => process.stdout.write(text),
    err: (text) => process.stderr.write(text),
    env: process.env,
    readLine,
    outIsTerminal: process.stdout.isTTY === true,
    errIsTerminal: process.stderr.isTTY === true,
    clock: { now: Date.now, sleep: (ms) => new Promise((wake) => setTimeout(wake, ms)) },
    startWorker: () => startWorker(process.argv[1], nodeFlags),
    findWall: () => findWall(process.env.PATH),
  });
}
