import type { Io } from "./command";

/** Gives a function to call as each item is done. A terminal gets one line, and a log ten. */
export function progress(io: Io, verb: string, total: number): () => void {
  let done = 0;
  return () => {
    const line = `${verb} ${++done} of ${total}`;
    if (io.errIsTerminal) io.err(`${line}${done === total ? "\n" : "\r"}`);
    else if (done === total || done % Math.ceil(total / 10) === 0) io.err(`${line}\n`);
  };
}
