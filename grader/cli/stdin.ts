import { readSync } from "node:fs";

let unread = Buffer.alloc(0);

/** Waits for a line without a promise, so that the game can be a plain loop. */
export function readLine(): string | null {
  while (!unread.includes("\n")) {
    const more = readMore();
    if (more.length === 0 && unread.length === 0) return null;
    unread = Buffer.concat([unread, more.length > 0 ? more : Buffer.from("\n")]);
  }
  const end = unread.indexOf("\n");
  const line = unread.subarray(0, end).toString();
  unread = unread.subarray(end + 1);
  return line.replace(/\r$/, "");
}

function readMore(): Buffer {
  const chunk = Buffer.alloc(1024);
  for (;;) {
    try {
      return chunk.subarray(0, readSync(0, chunk));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return Buffer.alloc(0);
      if (code !== "EAGAIN") throw error;
      // Nothing has been typed yet. This is the way to sleep without a promise.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }
}
