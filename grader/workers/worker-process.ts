// A worker, as the coordinator sees it.

import { fork } from "node:child_process";
import { createRequire } from "node:module";
import { ROOT } from "../core/files";
import { WORKER_LIMITS } from "../sandbox/limits";
import { OVER_LIMIT_STREAM, type Request, type Response } from "./protocol";

/** Room for the deepest nesting that `compile` allows, however well V8 has optimised it. */
const STACK_KB = 4000;

const V8_FLAGS = [
  `--max-old-space-size=${WORKER_LIMITS.heapMb}`,
  `--stack-size=${STACK_KB}`,
  // Room for the compiler from the start, so that no time goes into collecting while it loads.
  "--initial-old-space-size=128",
  "--min-semi-space-size=16",
  // Optimising the compiler in full takes more time than a class ever wins back.
  "--no-turbo-inlining",
];

export interface Worker {
  /** The last response to `listen` is the one that is no fallback. It comes even after a crash. */
  send(request: Request, listen: (response: Response) => void): void;
  close(): Promise<void>;
}

/** `script` is an entry point. It finds out from its one argument that it is a worker. */
export function startWorker(script: string): Worker {
  const loader = script.endsWith(".ts")
    ? ["-r", createRequire(script).resolve("ts-node/register")]
    : [];
  const isPosix = process.platform !== "win32";
  const child = fork(script, ["worker"], {
    execArgv: [...loader, ...V8_FLAGS],
    // There, ts-node finds the kit's own settings.
    cwd: ROOT,
    // A worker compiles students' code, so it gets no token, whatever its variable is called.
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !/TOKEN/i.test(name))),
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "pipe", "ipc"],
    // In a group of its own, so that one signal also reaches the student's process.
    detached: isPosix,
  });

  function kill(): void {
    try {
      if (child.pid) process.kill(isPosix ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // Nothing of it is left.
    }
  }

  let listener: (response: Response) => void = () => undefined;
  let errorOutput = "";
  let ending: Response | undefined;
  let isOverLimit = false;
  child.stdio[OVER_LIMIT_STREAM]?.on("data", () => (isOverLimit = true));
  child.stderr?.on("data", (chunk) => (errorOutput = (errorOutput + chunk).slice(-20_000)));
  child.on("message", (response: Response) => listener(response));
  child.on("error", (error) => (errorOutput += `\nError: ${error.message}`));
  if (isPosix) child.on("exit", kill);
  const closed = new Promise<void>((resolve) =>
    child.on("close", (status, signal) => {
      // V8 reports a full heap only in words.
      isOverLimit ||= /out of memory|allocation failed|invalid size/i.test(errorOutput);
      const said = isOverLimit ? "out of time or memory" : /^\w*Error.*/m.exec(errorOutput)?.[0];
      const how = signal ?? `status ${status}`;
      ending = { failure: `a worker ended with ${how}${said ? ` (${said})` : ""}`, isOverLimit };
      listener(ending);
      resolve();
    }),
  );

  return {
    send(request, listen) {
      listener = listen;
      if (ending) listen(ending);
      // Sending to a worker that has crashed fails, and its closing says why.
      else child.send?.(request, () => undefined);
    },
    close() {
      if (!ending) kill();
      return closed;
    },
  };
}
