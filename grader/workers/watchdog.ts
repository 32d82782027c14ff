// A thread of a worker. It keeps running when the compiler never yields, and it counts CPU time,
// so a busy machine trips nothing.

import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { WORKER_LIMITS } from "../sandbox/limits";
import { OVER_LIMIT_STREAM } from "./protocol";

const WATCH_EVERY_MS = 100;
const { deadline, parent } = workerData as { deadline: Int32Array; parent: number };

setInterval(() => {
  const { user, system } = process.cpuUsage();
  const latest = Atomics.load(deadline, 0);
  const isOverLimit =
    latest > 0 &&
    ((user + system) / 1000 > latest || process.memoryUsage.rss() > WORKER_LIMITS.residentBytes);
  const isOrphan = process.ppid !== parent;
  if (isOverLimit && !isOrphan) writeSync(OVER_LIMIT_STREAM, "!");
  // The whole group goes, with the student's process in it. Windows ends that one by itself.
  const target = process.platform === "win32" ? process.pid : -process.pid;
  if (isOverLimit || isOrphan) process.kill(target, "SIGKILL");
}, WATCH_EVERY_MS);
