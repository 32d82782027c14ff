// How the engine asks questions of a student's code, wherever that code runs.

import type { Packed } from "./packed";
import type { WrittenAnswer } from "./result";

/**
 * Turns one input into plain data by calling the student's module. `run` executes beside the
 * student's code, so a file of probes imports types only and holds no expected value.
 */
export interface Probe<Input = never, Student = never> {
  name: string;
  /** The exports that `run` calls. */
  uses: string[];
  /** The call as the student would type it. */
  call(input: Input): string;
  run(student: Student, input: Input): unknown;
}

/** Added to the student's module in the sandbox: swaps one of its classes for a stand-in. */
export interface Swappable {
  __swap?: Record<string, ((standIn: unknown) => void) | undefined>;
}

/** Stands in an answer for a value that JSON cannot carry, such as `undefined`. */
export interface Described {
  $described: string;
}

export const FAULT_KINDS = [
  "threw",
  "recursion",
  "exit",
  "timed-out",
  "too-slow",
  "out-of-memory",
] as const;

/** Why a call gave no answer. */
export interface Fault {
  kind: (typeof FAULT_KINDS)[number];
  /** What was thrown. */
  text?: string;
  /** In the student's file. */
  line?: number;
  /** No one call can be blamed. */
  isVague?: boolean;
}

/** Both ends of what was printed. They overlap when little was. */
export interface Log {
  head: string[];
  tail: string[];
  count: number;
}

/** Shared, so never changed. */
export const NO_LOG: Log = { head: [], tail: [], count: 0 };

export interface Inputs {
  length: number;
  packed: Packed;
}

/** A fault ends the job, so it belongs to the first input that has no answer. */
export interface Reply {
  answers: Packed;
  fault: Fault | null;
  log: Log;
}

export interface Runner {
  /** With `fresh`, the module is loaded anew, so that no earlier call can affect these. */
  ask(probe: Probe, inputs: Inputs, fresh?: boolean): Promise<Reply>;
}

export interface Comment {
  /** Without the comment signs. Neighbouring comments are joined. */
  text: string;
  /** The class whose constructor has this comment at its top, if any. */
  constructorOf: string | null;
}

/** A student's file that has loaded. */
export interface Submission extends Runner {
  text: string;
  exports: string[];
  /** Every top-level name, exported or not. */
  declared: string[];
  writing: WrittenAnswer[];
}
