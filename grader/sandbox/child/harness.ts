// Runs in a context of its own, with the probes. Its built-ins are not the student's, so a file
// that replaces Array.prototype.push changes its own answers and nothing else.

import { END, pack, unpackOne, type Packed } from "../../core/packed";
import type { Described, Probe } from "../../core/probe";
import { OUTPUT_LIMITS } from "../limits";
import type { ChildFault } from "../protocol";
import type { Realm, StudentFile } from "./globals";

/** Answers that are held any longer become work for the garbage collector. */
const MOST_UNPACKED = 256;

type Student = Record<string, unknown>;

/** A slip of the instructor's. */
export class ProbeError extends Error {}

export class Harness {
  exports: string[] = [];
  /** Index of the input that is running, or is next. It survives an interruption. */
  position = 0;
  fault: ChildFault | null = null;
  private student: Student = {};
  private packed: Packed = "";
  private unpacked: unknown[] = [];
  private offset = 0;

  constructor(
    private readonly realm: Realm,
    private readonly probes: Probe<unknown, Student>[],
  ) {
    const twin = probes.find((probe) =>
      probes.some((it) => it !== probe && it.name === probe.name),
    );
    if (twin) throw new ProbeError(`two probes have the name "${twin.name}"`);
  }

  load(file: StudentFile): void {
    this.attempt(() => {
      const exported = this.realm.load(file);
      this.exports = Object.keys(exported).filter((name) => exported[name] !== undefined);
      this.student = { ...exported, __rewind: this.realm.rewind, __quietly: this.quietly };
      for (const wanted of this.probes.flatMap((probe) => probe.uses)) {
        const near = this.exports.find((name) => name.toLowerCase() === wanted.toLowerCase());
        if (near) this.student[wanted] ??= exported[near];
      }
    });
  }

  private readonly quietly = <T>(work: () => T): T => {
    const { isQuiet } = this.realm;
    this.realm.isQuiet = true;
    try {
      return work();
    } finally {
      this.realm.isQuiet = isQuiet;
    }
  };

  rewind(): void {
    this.position = this.offset = 0;
  }

  run(name: string, inputs: Packed, end: number): void {
    const probe = this.probes.find((each) => each.name === name);
    if (!probe) throw new ProbeError(`no file of probes exports one named "${name}"`);
    const { student, realm } = this;
    this.attempt(() => {
      while (this.position < end) {
        const next = inputs.indexOf(END, this.offset);
        const input = inputs.slice(this.offset, next);
        const answer = probe.run(student, unpackOne(input, realm.parse));
        if (realm.stopped) return;
        this.unpacked.push(bounded(answer));
        this.offset = next + 1;
        this.position++;
        if (this.unpacked.length === MOST_UNPACKED) this.pack();
      }
    });
    if (this.fault?.kind !== "threw") return;
    const input = inputs.slice(this.offset, inputs.indexOf(END, this.offset));
    this.blameProbeIfAlone(probe, unpackOne(input, realm.parse));
  }

  /** Runs it against a stand-in that stops it as soon as it would have reached the student. */
  private blameProbeIfAlone(probe: Probe<unknown, Student>, input: unknown): void {
    let isReached = false;
    function reach(): never {
      isReached = true;
      throw new Error("reached");
    }
    const standIn = new Proxy(this.student, {
      get: (student, name: string) =>
        typeof student[name] === "function"
          ? new Proxy(reach, { apply: reach, construct: reach, get: reach })
          : probe.uses.includes(name) || name in student
            ? reach()
            : undefined,
    });
    try {
      probe.run(standIn, input);
    } catch (thrown) {
      // An error of the student's context comes from a built-in that they have replaced.
      if (isReached || !(thrown instanceof Error)) return;
      throw new ProbeError(
        `the probe "${probe.name}" throws before it calls the student: ${thrown}`,
      );
    }
  }

  /** The answers since the last call. */
  takeAnswers(): Packed {
    this.pack();
    const { packed } = this;
    this.packed = "";
    return packed;
  }

  private pack(): void {
    this.packed += pack(this.unpacked);
    this.unpacked = [];
  }

  private attempt(work: () => void): void {
    this.realm.stopped = null;
    this.realm.isQuiet = false;
    this.fault = null;
    try {
      work();
    } catch (thrown) {
      this.fault = faultOf(thrown);
    }
    const { stopped } = this.realm as Realm;
    if (stopped === "timed-out") this.fault = { kind: stopped, line: this.realm.longestLoop.line };
    else if (stopped) this.fault = { kind: stopped, position: this.fault?.position };
  }
}

function clip(text: string): string {
  return text.length > OUTPUT_LIMITS.textLength
    ? `${text.slice(0, OUTPUT_LIMITS.textLength)}…`
    : text;
}

export function bounded(answer: unknown): unknown {
  if (typeof answer === "string") return clip(answer);
  return typeof answer === "boolean" || Number.isFinite(answer) ? answer : plain(answer);
}

/** A bounded copy that JSON can carry. */
function plain(root: unknown): unknown {
  let valuesLeft = OUTPUT_LIMITS.values;
  const described = (text: string): Described => ({ $described: clip(text) });

  function copy(value: unknown, depth: number): unknown {
    if (typeof value === "string") return clip(value);
    if (value === null || typeof value === "boolean" || Number.isFinite(value)) return value;
    if (typeof value === "function") return described("a function");
    if (typeof value === "bigint") return described(`${value}n`);
    if (typeof value !== "object") return described(String(value));
    if (depth > OUTPUT_LIMITS.depth || valuesLeft <= 0) return described("…");
    const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (type !== "Object" && type !== "Array") return described(`a ${type} object`);

    const keys = Array.isArray(value)
      ? Array.from({ length: Math.min(value.length, valuesLeft) }, (_, index) => String(index))
      : Object.keys(value).slice(0, valuesLeft);
    valuesLeft -= keys.length;
    const values = keys.map((key) => copy(Reflect.get(value, key), depth + 1));
    return Array.isArray(value)
      ? values
      : Object.fromEntries(keys.map((key, i) => [key, values[i]]));
  }
  return copy(root, 0);
}

export function faultOf(thrown: unknown): ChildFault {
  try {
    const { name, message, stack, isUnavailable } = Object(thrown) as Record<string, unknown>;
    if (typeof message !== "string" || typeof stack !== "string") {
      const value = plain(thrown) as Partial<Described> | null;
      return { kind: "threw", text: clip(String(value?.$described ?? JSON.stringify(value))) };
    }
    const frames = [...stack.matchAll(/submission\.js:(\d{1,7})(?::(\d{1,7}))?/g)];
    const positionOf = (frame?: RegExpExecArray): ChildFault["position"] =>
      frame && [Number(frame[1]), Number(frame[2] ?? 1000)];
    if (message === "Maximum call stack size exceeded") {
      // The newest frames may be in a helper. The oldest that the stack kept is in the cycle.
      return { kind: "recursion", position: positionOf(frames.at(-1)) };
    }
    return {
      kind: "threw",
      text: clip(`${name}: ${message}`),
      position: positionOf(frames[0]),
      isUnavailable: isUnavailable === true || undefined,
    };
  } catch {
    return { kind: "threw", text: "something that cannot be shown" };
  }
}
