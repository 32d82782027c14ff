import {
  NO_LOG,
  type Fault,
  type Inputs,
  type Probe,
  type Reply,
  type Runner,
} from "../core/probe";
import { codeOf } from "../core/scripts";
import { Child, type Exchange } from "./process";
import {
  CHILD_MODULES,
  type CallLimits,
  type ChildFault,
  type JobRequest,
  type LoadRequest,
} from "./protocol";
import type { Isolation } from "./isolation";

export interface Runnable {
  code: string;
  /** The same, but each branch notes that it has run. It is slower, and `lineAt` does not fit it. */
  notingCode(): string;
  /** From a position in `code` to the student's line. Both count from 1. */
  lineAt(line: number, column: number): number | undefined;
}

export interface Protection {
  isolation: Isolation | null;
  limits?: typeof LIMITS;
}

export const LIMITS = {
  /** CPU time to share out. The last call may overrun it, and the promise is 15 s in all. */
  budgetMs: 12_000,
  /** CPU time for one call. */
  hangMs: 1000,
  /** The same for code that has already run away once, so that it is not waited for again. */
  repeatHangMs: 50,
  /** Wall-clock time that a call gets, if that is more than twice its CPU time. */
  leastTimeoutMs: 0,
  silenceMs: 30_000,
};

/** One export can use this share of the time that the others leave, so it cannot starve them. */
const SHARE = 0.75;

/** Runs one student's file in a child process, and starts another if the file crashes that one. */
export class Sandbox implements Runner {
  private child: Child;
  private readonly limits: typeof LIMITS;
  private program?: Runnable;
  private needsReload = false;
  private spentMs = 0;
  private readonly spentByExport = new Map<string, number>();
  /** How each export first ran away. */
  private readonly runaways = new Map<string, Fault["kind"]>();

  constructor(
    private readonly probeFiles: string[],
    readonly protection: Protection,
  ) {
    this.limits = protection.limits ?? LIMITS;
    this.child = new Child(protection.isolation);
  }

  async load(program: Runnable): Promise<Reply & { exports: string[] }> {
    this.program = program;
    const request: LoadRequest = {
      code: {
        globals: codeOf(CHILD_MODULES.globals),
        harness: codeOf(CHILD_MODULES.harness),
        packed: codeOf(CHILD_MODULES.packed),
        probes: this.probeFiles.map(codeOf),
        student: program.code,
      },
      ...this.callLimits(this.limits.hangMs),
    };
    const exchange = await this.send([JSON.stringify(request)], request);
    return { ...this.replyOf(exchange), exports: exchange.ending.exports };
  }

  async ask(probe: Probe, inputs: Inputs, fresh = false): Promise<Reply> {
    const account = probe.uses.join();
    const spent = this.spentByExport.get(account) ?? 0;
    const leftMs = this.limits.budgetMs - this.spentMs;
    // A failure is repeated before it is shown, even that of code which has used up its share.
    const allowanceMs = fresh ? leftMs : (leftMs + spent) * SHARE - spent;
    if (allowanceMs <= 0) {
      return {
        answers: "",
        fault: { kind: "too-slow", isVague: true },
        log: NO_LOG,
      };
    }
    const before = this.spentMs;
    const reply = await this.runJob(probe, inputs, fresh, allowanceMs);
    this.spentByExport.set(account, spent + this.spentMs - before);

    const { fault } = reply;
    this.needsReload = fault?.kind === "timed-out" || fault?.kind === "out-of-memory";
    if (!fault || !this.needsReload) return reply;
    // Under the shorter limit, chance would decide whether time or memory runs out first.
    const kind = this.runaways.get(account) ?? fault.kind;
    this.runaways.set(account, kind);
    return { ...reply, fault: { ...fault, kind } };
  }

  close(): Promise<void> {
    return this.child.close();
  }

  private async runJob(
    probe: Probe,
    inputs: Inputs,
    fresh: boolean,
    allowanceMs: number,
  ): Promise<Reply> {
    if (!this.child.alive && this.program) {
      await this.child.close();
      this.child = new Child(this.protection.isolation);
      const loaded = await this.load(this.program);
      if (loaded.fault) return loaded;
    }
    const { inputIds } = this.child;
    const job: JobRequest = {
      probe: probe.name,
      inputsId: inputIds.get(inputs) ?? inputIds.size,
      count: inputs.length,
      fresh: fresh || this.needsReload,
      ...this.callLimits(this.hangMsFor(probe)),
      allowanceMs,
    };
    if (this.child.isNoting !== Boolean(probe.readsBranches)) {
      this.child.isNoting = !this.child.isNoting;
      job.student = this.child.isNoting ? this.program?.notingCode() : this.program?.code;
    }
    const lines = [JSON.stringify(job), ...(inputIds.has(inputs) ? [] : [inputs.packed])];
    inputIds.set(inputs, job.inputsId);

    const isFirstUse = !this.child.probesUsed.has(probe);
    this.child.probesUsed.add(probe);
    const reply = this.replyOf(await this.send(lines, job));
    if (!reply.fault) return reply;
    // A crash loses the whole batch that it was in, and only a probe's first is a single call.
    const lostOneCall =
      this.child.alive || inputs.length === 1 || (isFirstUse && reply.answers === "");
    return {
      ...reply,
      fault: { ...reply.fault, isVague: reply.fault.kind === "too-slow" || !lostOneCall },
    };
  }

  private hangMsFor(probe: Probe): number {
    const { hangMs, repeatHangMs } = this.limits;
    if (this.runaways.has(probe.uses.join())) return repeatHangMs;
    // The same slip in every loop must not use up the time of the stages that work.
    return this.runaways.size > 0 ? hangMs / 3 : hangMs;
  }

  private callLimits(hangMs: number): CallLimits {
    return { hangMs, timeoutMs: Math.max(2 * hangMs, this.limits.leastTimeoutMs) };
  }

  private async send(lines: string[], { timeoutMs }: CallLimits): Promise<Exchange> {
    const patience = { stuckMs: 2 * timeoutMs + 300, silenceMs: this.limits.silenceMs };
    const exchange = await this.child.exchange(lines, patience);
    this.spentMs += exchange.ending.cpuMs;
    return exchange;
  }

  private replyOf({ answers, ending }: Exchange): Reply {
    return { answers, log: ending.log, fault: ending.fault && this.located(ending.fault) };
  }

  private located({ kind, text, line, position }: ChildFault): Fault {
    return { kind, text, line: position ? this.program?.lineAt(...position) : line || undefined };
  }
}
