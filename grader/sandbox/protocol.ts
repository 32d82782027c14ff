// Parent and child exchange lines of JSON. The parent sends one request and waits for its end.

import { isRecord } from "../core/files";
import { FAULT_KINDS, type Fault, type Log, type Packed } from "../core/probe";

export interface LoadRequest {
  /** JavaScript, since the child can read no file. */
  code: { globals: string; harness: string; probes: string[]; student: string };
  hangMs: number;
}

/** The inputs follow on a line of their own, the first time that their id is used. */
export interface JobRequest {
  probe: string;
  inputsId: number;
  count: number;
  fresh: boolean;
  /** CPU time for one call, and for the whole job. */
  hangMs: number;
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

/** Any number of batches of answers, then one ending. */
export type Message = Packed | Ending;

/** Nothing from the child is trusted, not even its shape. */
export function parseMessage(line: string): Message {
  let message: unknown;
  try {
    message = JSON.parse(line);
  } catch {
    message = undefined;
  }
  if (typeof message === "string" || isEnding(message)) return message;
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
