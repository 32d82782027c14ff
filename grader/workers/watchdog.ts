// A thread of a worker. It keeps running when the compiler never yields, and it counts CPU time,
// so a busy machine trips nothing. It is started from its text, and imports only node: modules.

import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";

const MOST_RESIDENT_BYTES = 520 * 2 ** 20;
const WATCH_EVERY_MS = 100;

export function watch(): void {
  const { deadline, parent } = workerData as { deadline: Int32Array; parent: number };
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    const latest = Atomics.load(deadline, 0);
    const isOverLimit =
      latest > 0 &&
      ((user + system) / 1000 > latest || process.memoryUsage.rss() > MOST_RESIDENT_BYTES);
    const isOrphan = process.ppid !== parent;
    if (isOverLimit && !isOrphan) writeSync(2, "out of time or out of memory\n");
    // The whole group, which has the student's process in it. Windows ends that by itself.
    const target = process.platform === "win32" ? process.pid : -process.pid;
    if (isOverLimit || isOrphan) process.kill(target, "SIGKILL");
  }, WATCH_EVERY_MS);
}
