// Parent and child exchange lines: a packed list, or else JSON. The parent sends one request and
// waits for its end.

import { isRecord } from "../core/files";
import { END, type Packed } from "../core/packed";
import { FAULT_KINDS, type Fault, type Log } from "../core/probe";

/** What runs in the child: its program, and the script of each context. */
export const CHILD_ENTRIES = {
  main: "grader/sandbox/child/main",
  globals: "grader/sandbox/child/globals",
  harness: "grader/sandbox/child/harness",
};

export interface CallLimits {
  /** CPU time for one call. */
  hangMs: number;
  /** Wall-clock time after which a call is broken off, to see whether it has hung. */
  timeoutMs: number;
}

export interface LoadRequest extends CallLimits {
  code: { globals: string; harness: string; probes: string[]; calls?: string; student: string };
  listBytes: number;
}

/** The inputs follow on a line of their own, the first time that their id is used. */
export interface JobRequest extends CallLimits {
  probe: string;
  inputsId: number;
  count: number;
  fresh: boolean;
  /** Code to load in place of the student's that is loaded. */
  student?: string;
  /** CPU time for the whole job. */
  allowanceMs: number;
}

export interface ChildFault extends Fault {
  /** Line and column in the compiled code. */
  position?: [number, number];
}

export interface Ending {
  fault: ChildFault | null;
  log: Log;
  cpuMs: number;
  exports: string[];
}

/** The child cannot go on, through no fault of the student's. */
export type Abort = { abort: "interrupted" } | { abort: "probe"; reason: string };

/** Any number of batches of answers, then an ending or an abort. */
export type Message = Packed | Ending | Abort;

/** Nothing from the child is trusted, not even its shape. */
export function parseMessage(line: string): Message {
  if (line === "" || line.endsWith(END)) return line;
  let message: unknown;
  try {
    message = JSON.parse(line);
  } catch {
    message = undefined;
  }
  if (isEnding(message) || isAbort(message)) return message;
  throw new Error("the sandbox sent a reply that cannot be read");
}

function isEnding(value: unknown): value is Ending {
  return (
    isRecord(value) &&
    (value.fault === null || isFault(value.fault)) &&
    isRecord(value.log) &&
    isStrings(value.log.head) &&
    isStrings(value.log.tail) &&
    isCount(value.log.count) &&
    isCount(value.cpuMs) &&
    isStrings(value.exports)
  );
}

function isAbort(value: unknown): value is Abort {
  if (!isRecord(value)) return false;
  return (
    value.abort === "interrupted" || (value.abort === "probe" && typeof value.reason === "string")
  );
}

function isFault(value: unknown): value is ChildFault {
  if (!isRecord(value)) return false;
  const { kind, text = "", line = 0, position = [0, 0] } = value;
  return (
    FAULT_KINDS.some((known) => known === kind) &&
    typeof text === "string" &&
    isCount(line) &&
    Array.isArray(position) &&
    position.length === 2 &&
    position.every(isCount)
  );
}

function isStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((each) => typeof each === "string");
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
