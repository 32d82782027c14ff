import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Readable } from "node:stream";
import type { Packed } from "../core/packed";
import { NO_LOG, type Fault, type Inputs, type Probe } from "../core/probe";
import { codeOf } from "../core/scripts";
import { CHILD_MODULES, parseMessage, type Abort, type Ending } from "./protocol";
import type { Isolation } from "./isolation";

const HEAP_MB = 256;
/** With a worker and the coordinator, this fits into Gradescope's 768 MB. */
const MOST_RESIDENT_BYTES = 420 * 2 ** 20;
const LONGEST_REPLY = 32 * 2 ** 20;
const WATCH_EVERY_MS = 50;

export interface Patience {
  /** CPU time after which a silent child is stuck where its own time limit cannot reach. */
  stuckMs: number;
  /** Wall-clock time after which a silent child shows that the machine is at fault. */
  silenceMs: number;
}

export interface Exchange {
  answers: Packed;
  ending: Ending;
}

/** A pause of the machine broke into a call, so what follows would not be the file's own result. */
export class Interrupted extends Error {}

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

/** One child process, from its start to its end. */
export class Child {
  /** Ids of the inputs that it has been sent. */
  readonly inputIds = new Map<Inputs, number>();
  readonly probesUsed = new Set<Probe>();
  /** It has loaded the code that notes its branches. */
  isNoting = false;
  alive = true;
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<void>;
  private errorOutput = "";
  private onLine: (line: string) => void = () => undefined;
  /** Why we ended it: the student's fault, or ours. */
  private verdict?: Fault["kind"] | Error;

  /** Under bubblewrap, this is not the id of the process that we spawned. */
  private pid: number | undefined;

  constructor(isolation: Isolation | null) {
    const known = process.allowedNodeEnvironmentFlags;
    const flags = [
      known.has("--permission") ? "--permission" : "--experimental-permission",
      "--no-warnings",
      // Helper threads would spend CPU time that other submissions can use.
      "--single-threaded",
      "--disallow-code-generation-from-strings",
      `--max-old-space-size=${HEAP_MB}`,
      // Sizes that keep the garbage collector quiet during a sweep.
      "--initial-old-space-size=64",
      "--min-semi-space-size=4",
      "--max-semi-space-size=4",
    ];
    const code = `${codeOf(CHILD_MODULES.serve)}\nserve(); process.exit();`;
    this.process = startNode(flags, code, isolation);
    this.pid = this.process.pid;
    let info = "";
    (this.process.stdio[3] as Readable | undefined)?.on("data", (chunk) => {
      this.pid = Number(/"child-pid": (\d+)\D/.exec((info += chunk))?.[1] ?? this.pid);
    });

    let partial: Buffer[] = [];
    let partialBytes = 0;
    this.process.stdout.on("data", (chunk: Buffer) => {
      for (let end; (end = chunk.indexOf("\n")) >= 0; chunk = chunk.subarray(end + 1)) {
        this.onLine(Buffer.concat([...partial, chunk.subarray(0, end)]).toString());
        [partial, partialBytes] = [[], 0];
      }
      partial.push(chunk);
      partialBytes += chunk.length;
      if (partialBytes > LONGEST_REPLY) this.kill("out-of-memory");
    });
    this.process.stderr.on("data", (chunk: Buffer) => {
      if (this.errorOutput.length < 10_000) this.errorOutput += chunk;
    });
    // Writing to a child that has crashed fails, and its closing says why.
    this.process.stdin.on("error", () => undefined);
    this.process.on("error", (error) => (this.verdict ??= error));
    this.closed = new Promise((resolve) => this.process.on("close", () => resolve()));
  }

  /** Sends one request. If the student's code takes the process down, that is its fault. */
  async exchange(lines: string[], patience: Patience): Promise<Exchange> {
    let answers: Packed = "";
    const watch = this.watch(patience);
    const ended = new Promise<Ending | Abort>((resolve) => {
      this.onLine = (line) => {
        watch.heard();
        try {
          const message = parseMessage(line);
          if (typeof message === "string") answers += message;
          else resolve(message);
        } catch (error) {
          this.kill(error as Error);
        }
      };
    });
    this.process.stdin.cork();
    for (const part of lines.flatMap((line) => [line, "\n"])) this.process.stdin.write(part);
    this.process.stdin.uncork();

    const ending = await Promise.race([ended, this.closed]);
    const cpuMs = watch.stop();
    if (ending && "abort" in ending) {
      throw ending.abort === "probe" ? new Error(ending.reason) : new Interrupted();
    }
    return { answers, ending: ending ?? this.crash(cpuMs) };
  }

  async close(): Promise<void> {
    this.kill(new Error("the sandbox was closed"));
    await this.closed;
  }

  private kill(verdict: Fault["kind"] | Error): void {
    this.verdict ??= verdict;
    this.alive = false;
    const isRunning = this.process.exitCode === null && this.process.signalCode === null;
    try {
      // Bubblewrap then ends by itself. Killed first, it would leave a zombie for each submission.
      if (isRunning && this.pid) process.kill(this.pid, "SIGKILL");
    } catch {
      // It has just ended.
    }
    // Bubblewrap, if it is killed while it starts, leaves its process waiting for input.
    this.process.stdin.destroy();
  }

  private crash(cpuMs: number): Ending {
    this.alive = false;
    const ranOut = /out of memory|allocation failed|invalid (array length|size)/i;
    const verdict = this.verdict ?? (ranOut.test(this.errorOutput) ? "out-of-memory" : undefined);
    if (typeof verdict === "string") {
      return {
        fault: { kind: verdict },
        log: NO_LOG,
        cpuMs,
        exports: [],
      };
    }
    const how = this.process.signalCode ?? `status ${this.process.exitCode}`;
    const said = /^(\w*Error|bwrap).*/m.exec(this.errorOutput)?.[0];
    throw verdict ?? new Error(`the sandbox ended with ${how}${said ? ` (${said})` : ""}`);
  }

  /** `stop` gives the CPU time that was seen, or the wall-clock time where none can be. */
  private watch({ stuckMs, silenceMs }: Patience): { heard(): void; stop(): number } {
    let [ticks, silentTicks] = [0, 0];
    let first: number | undefined;
    let silentSince: number | undefined;
    let latest: number | undefined;
    // Ticks are counted, not the clock, so that a pause of this process is not held against it.
    const timer = setInterval(() => {
      ticks++;
      if (++silentTicks * WATCH_EVERY_MS > silenceMs) {
        this.kill(new Error("the machine was too busy to run the checks"));
      }
      const usage = usageOf(this.pid);
      if (!usage) return;
      latest = usage.cpuMs;
      first ??= latest;
      silentSince ??= latest;
      if (usage.residentBytes > MOST_RESIDENT_BYTES) this.kill("out-of-memory");
      else if (latest - silentSince > stuckMs) this.kill("timed-out");
    }, WATCH_EVERY_MS);
    return {
      heard: () => ([silentTicks, silentSince] = [0, undefined]),
      stop() {
        clearInterval(timer);
        return (
          WATCH_EVERY_MS + (latest === undefined ? ticks * WATCH_EVERY_MS : latest - (first ?? 0))
        );
      },
    };
  }
}

/** Linux only. Elsewhere the child's own limits and the wall clock have to do. */
function usageOf(pid: number | undefined): { cpuMs: number; residentBytes: number } | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields = stat
      .slice(stat.lastIndexOf(")") + 2)
      .split(" ")
      .map(Number);
    const residentKb = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "latin1"))?.[1];
    const [userTicks, systemTicks] = fields.slice(11, 13);
    return { cpuMs: (userTicks + systemTicks) * 10, residentBytes: Number(residentKb ?? 0) * 1024 };
  } catch {
    return null;
  }
}
