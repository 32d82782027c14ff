// The child process. It can read no file, so it imports only node: modules, arrives on the
// command line, and is sent the rest of its code. It never returns to the event loop, so no
// timer or promise of the student's ever runs.

import { readSync, writeSync } from "node:fs";
import { formatWithOptions } from "node:util";
import * as vm from "node:vm";
import type { Log, Packed } from "../../core/probe";
import type { ChildFault, Ending, JobRequest, LoadRequest } from "../protocol";
import type * as Globals from "./globals";
import type * as Harnesses from "./harness";

export interface Pipe {
  /** Null once the parent has gone. */
  readLine(): string | null;
  writeLine(line: string): void;
}

const LINES_AT_EACH_END = 10;
const LONGEST_LINE = 300;
/** Formatting every line of a flood would make a right answer too slow. */
const LINES_FORMATTED_AT_ONCE = 200;
const LARGEST_BATCH = 6000;
const BATCH_MS = 15;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

class Printer {
  muted = false;
  private head: string[] = [];
  private ring: (string | unknown[])[] = [];
  private count = 0;

  print(values: unknown[]): void {
    if (this.muted) return;
    const entry = this.count < LINES_FORMATTED_AT_ONCE ? format(values) : values;
    if (this.count < LINES_AT_EACH_END) this.head.push(format(entry));
    this.ring[this.count++ % LINES_AT_EACH_END] = entry;
  }

  get hasLines(): boolean {
    return this.count > 0;
  }

  take(): Log {
    const { head, ring, count } = this;
    const oldest = count % LINES_AT_EACH_END;
    [this.head, this.ring, this.count] = [[], [], 0];
    return { head, tail: [...ring.slice(oldest), ...ring.slice(0, oldest)].map(format), count };
  }
}

function format(entry: string | unknown[]): string {
  if (typeof entry === "string") return entry;
  try {
    // A custom inspector would be handed the host's own functions.
    const line = formatWithOptions(
      { customInspect: false, breakLength: Infinity, compact: true },
      ...entry,
    );
    return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
  } catch {
    return "(something that cannot be shown)";
  }
}

function newContext(): vm.Context {
  return vm.createContext(vm.constants.DONT_CONTEXTIFY, {
    codeGeneration: { strings: false, wasm: false },
  });
}

function evaluate<Exports>(code: string, parsingContext: vm.Context): Exports {
  const exports = vm.runInContext("({})", parsingContext);
  vm.compileFunction(code, ["exports"], { parsingContext })(exports);
  return exports;
}

class JobRunner {
  private readonly printer = new Printer();
  private readonly studentContext = newContext();
  private readonly ownContext = newContext();
  private readonly callWork = new vm.Script("work()");
  private readonly harnesses: typeof Harnesses;
  private readonly harness: Harnesses.Harness;
  private readonly batchSizes = new Map<string, number>();
  private file?: Globals.StudentFile;
  private readonly realm: Globals.Realm;

  constructor(private readonly request: LoadRequest) {
    const { globals, harness, probes } = request.code;
    this.realm = evaluate<typeof Globals>(globals, this.studentContext).installGlobals({
      print: (values) => this.printer.print(values),
      bufferBytes: () => process.memoryUsage().arrayBuffers,
    });
    this.harnesses = evaluate<typeof Harnesses>(harness, this.ownContext);
    const exported = probes.flatMap((code) =>
      Object.values(evaluate<object>(code, this.ownContext)),
    );
    this.harness = new this.harnesses.Harness(
      this.realm,
      exported.filter((each) => each?.uses),
    );
  }

  load(): ChildFault | null {
    try {
      this.file ??= vm.compileFunction(
        this.request.code.student,
        ["exports", "require", "module", "__longLoop"],
        { parsingContext: this.studentContext, filename: "submission.js" },
      ) as Globals.StudentFile;
    } catch (error) {
      return this.harnesses.faultOf(error);
    }
    const { file } = this;
    return this.patiently(this.request.hangMs, () => this.harness.load(file));
  }

  /** Batches grow while they are quick, since a time limit on every call would cost seconds. */
  run(job: JobRequest, inputs: Packed, send: (json: string) => void): ChildFault | null {
    const { harness } = this;
    const deadline = cpuMs() + job.allowanceMs;
    // No right answers are this long, and the parent has to hold them all.
    let roomLeft = 2 ** 20 + 100 * job.count;
    let fault = job.fresh ? this.reload() : null;
    harness.rewind();

    while (!fault && harness.position < job.count) {
      const size = this.batchSizes.get(job.probe) ?? 1;
      const before = cpuMs();
      if (before > deadline) return { kind: "too-slow" };
      if (roomLeft < 0) return { kind: "out-of-memory" };
      const start = harness.position;
      let end = Math.min(start + size, job.count);
      fault = this.patiently(
        job.hangMs,
        () => harness.run(job.probe, inputs, end),
        () => {
          end = Math.min(harness.position + 1, job.count);
          this.reload();
        },
      );
      const json = JSON.stringify(harness.takeAnswers());
      roomLeft -= json.length;
      send(json);
      // What would have fitted into BATCH_MS.
      const fitting = Math.ceil(
        ((harness.position - start) * BATCH_MS) / Math.max(0.1, cpuMs() - before),
      );
      this.batchSizes.set(job.probe, Math.max(1, Math.min(fitting, LARGEST_BATCH)));
    }
    return fault;
  }

  ending(fault: ChildFault | null, cpuBefore: number): Ending {
    let log: Log = { head: [], tail: [], count: 0 };
    // Formatting can call the student's toString.
    if (this.printer.hasLines) this.within(this.request.hangMs, () => (log = this.printer.take()));
    return { fault, log, cpuMs: Math.ceil(cpuMs() - cpuBefore), exports: this.harness.exports };
  }

  private reload(): ChildFault | null {
    this.printer.muted = true;
    const fault = this.load();
    this.printer.muted = false;
    return fault;
  }

  /**
   * A vm's time limit counts the clock on the wall. A call has hung only if it alone used
   * `hangMs` of CPU; otherwise the machine was busy or the batch was long, and it runs again.
   */
  private patiently(hangMs: number, work: () => void, beforeRetry?: () => void): ChildFault | null {
    for (let wallMs = hangMs * 1.2; ; beforeRetry?.()) {
      const [position, before] = [this.harness.position, cpuMs()];
      this.realm.longestLoop.laps = this.realm.longestLoop.line = 0;
      if (this.within(wallMs, work)) return this.harness.fault;
      const used = cpuMs() - before;
      if (this.harness.position !== position) continue;
      if (used >= hangMs) return { kind: "timed-out", line: this.realm.longestLoop.line };
      wallMs *= Math.min(4, (1.2 * hangMs) / used);
    }
  }

  private within(wallMs: number, work: () => void): boolean {
    this.ownContext.work = work;
    try {
      this.callWork.runInContext(this.ownContext, { timeout: Math.ceil(wallMs) });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
      throw error;
    }
  }
}

export function serve(pipe: Pipe = standardStreams()): void {
  const first = pipe.readLine();
  if (first === null) return;
  const runner = new JobRunner(JSON.parse(first));
  pipe.writeLine(JSON.stringify(runner.ending(runner.load(), 0)));

  const inputsById: Packed[] = [];
  for (let line = pipe.readLine(); line !== null; line = pipe.readLine()) {
    const before = cpuMs();
    const job: JobRequest = JSON.parse(line);
    const inputs = (inputsById[job.inputsId] ??= JSON.parse(pipe.readLine() ?? ""));
    pipe.writeLine(JSON.stringify(runner.ending(runner.run(job, inputs, pipe.writeLine), before)));
  }
}

/** Blocking, so that every answer has left before the next call can crash the process. */
function standardStreams(): Pipe {
  const chunk = Buffer.allocUnsafe(2 ** 18);
  let unread = chunk.subarray(0, 0);
  return {
    readLine() {
      const parts: Buffer[] = [];
      while (!unread.includes("\n")) {
        parts.push(Buffer.from(unread));
        unread = chunk.subarray(0, readSync(0, chunk));
        if (unread.length === 0) return null;
      }
      const end = unread.indexOf("\n");
      const line = Buffer.concat([...parts, unread.subarray(0, end)]).toString();
      unread = unread.subarray(end + 1);
      return line;
    },
    writeLine(line) {
      const bytes = Buffer.from(`${line}\n`);
      for (let sent = 0; sent < bytes.length;) sent += writeSync(1, bytes, sent);
    },
  };
}
