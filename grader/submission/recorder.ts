// Keeps what a watched file reports, and lays it out as a table.

import { types } from "node:util";
import type { Site } from "./watch";

const WIDTH = 79;
const MOST_STEPS = 300;
const STEPS_OF_A_RUNAWAY = 40;
const MOST_ITEMS = 30;
const WIDEST_LOOP = 24;

export interface Step {
  line: number;
  owner: string;
  /** Such as "i=0 j=2". */
  loop: string;
  name: string;
  value: string;
  /** The list or the object, when one item of it has changed. */
  whole?: string;
}

export class Recorder {
  private steps: Step[] | null = null;
  private readonly keys = new Map<number, unknown>();

  constructor(private readonly sites: Site[]) {}

  /** What the watched file calls. */
  readonly hooks: object = {
    __key: (key: unknown, id: number): unknown => {
      this.keys.set(id, key);
      return key;
    },
    __step: (answer: unknown, id: number, ...readers: (() => unknown)[]): unknown => {
      if (this.steps && this.steps.length <= MOST_STEPS) this.steps.push(this.stepAt(id, readers));
      return answer;
    },
  };

  /** The steps go into the caller's list, which still has them if `work` throws. */
  record<T>(steps: Step[], work: () => T): T {
    this.steps = steps;
    try {
      return work();
    } finally {
      this.steps = null;
    }
  }

  private stepAt(id: number, readers: (() => unknown)[]): Step {
    const { line, owner, name, indexes } = this.sites[id];
    const [value, ...counters] = readers.map(readSafely);
    const loop = indexes.map((index, i) => `${index}=${shown(counters[i])}`).join(" ");
    const key = this.keys.get(id);
    const isItem = this.keys.has(id) && Object(value) === value && Object(key) !== key;
    if (!isItem) return { line, owner, loop, name, value: shown(value) };
    const item = Object.getOwnPropertyDescriptor(value, key as string)?.value;
    return {
      line,
      owner,
      loop,
      name: `${name}[${shown(key)}]`,
      value: shown(item),
      whole: shown(value),
    };
  }
}

/** A loop's variable may be hidden by another that has no value yet. */
function readSafely(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** A value as it would be written in code. It runs no getter and no toString of the student's. */
export function shown(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, WIDTH));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null || types.isRegExp(value)) return String(value);
  if (depth > 2 || types.isProxy(value)) return "…";
  const inner = (each: unknown): string => shown(each, depth + 1);
  const own = (key: string | number): string =>
    inner(Object.getOwnPropertyDescriptor(value, key)?.value);
  const list = <T>(items: T[], write: (item: T) => string): string =>
    items.slice(0, MOST_ITEMS).map(write).join(", ");

  if (Array.isArray(value) || types.isTypedArray(value))
    return `[${list([...Array(Math.min(value.length, MOST_ITEMS)).keys()], own)}]`;
  if (types.isSet(value)) return `Set {${list([...value], inner)}}`;
  if (types.isMap(value))
    return `Map {${list([...value], ([key, each]) => `${inner(key)}: ${inner(each)}`)}}`;
  return `{${list(Object.keys(value), (key) => `${key}: ${own(key)}`)}}`;
}

export function stepTable(all: Step[], hasRunAway: boolean): string[] {
  const steps = all.slice(0, hasRunAway ? STEPS_OF_A_RUNAWAY : MOST_STEPS);
  const width = Math.min(WIDEST_LOOP, Math.max(4, ...steps.map(({ loop }) => loop.length)));
  const row = (line: number | string, loop: string, change: string): string =>
    `  ${String(line).padStart(4)}  ${loop.padEnd(width)}  ${change}`;

  function rowsOf({ line, loop, name, value, whole }: Step): string[] {
    const own = row(line, loop, `${name} = ${value}`);
    if (whole === undefined) return [own];
    const both = `${own}, making ${whole}`;
    return both.length <= WIDTH ? [both] : [own, row("", "", `  making ${whole}`)];
  }
  const rows = [
    row("line", "loop", "change"),
    ...steps.flatMap((step, i) => [
      ...(step.owner === steps[i - 1]?.owner ? [] : [`  In ${step.owner}:`]),
      ...rowsOf(step),
    ]),
  ];
  if (all.length > steps.length)
    rows.push(`  … and so on. Those are the first ${steps.length} steps.`);
  return rows.map((each) => (each.length > WIDTH ? `${each.slice(0, WIDTH - 1)}…` : each));
}
