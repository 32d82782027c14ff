// Keeps what a watched file reports.

import { types } from "node:util";
import type { Site } from "./watch";

export const MOST_STEPS = 300;
const MOST_ITEMS = 30;
const LONGEST_TEXT = 79;

export interface Step {
  line: number;
  owner: string;
  /** Such as "i=0 j=2". */
  loop: string;
  name: string;
  value: string;
  /** The list or the object, when one item of it has changed. */
  whole?: string;
  /** No change, but a search that finds nothing: `name` is a condition that is false on each lap. */
  isSearch?: true;
}

/** The laps of one loop on which a condition was tested, since anything last changed. */
interface Search {
  outer: string;
  first: string;
  last: string;
  laps: number;
  isFound: boolean;
}

export class Recorder {
  private steps: Step[] | null = null;
  private readonly keys = new Map<number, unknown>();
  private readonly searches = new Map<number, Search>();

  constructor(private readonly sites: Site[]) {}

  /** What the watched file calls. */
  readonly hooks: object = {
    __key: (key: unknown, id: number): unknown => {
      this.keys.set(id, key);
      return key;
    },
    __step: (answer: unknown, id: number, ...readers: (() => unknown)[]): unknown => {
      if (!this.hasRoom) return answer;
      this.endSearches();
      this.steps?.push(this.stepAt(id, readers));
      return answer;
    },
    __test: (answer: unknown, id: number, ...readers: (() => unknown)[]): unknown => {
      if (this.hasRoom) this.search(id, readers.map(readSafely), Boolean(answer));
      return answer;
    },
  };

  /** The steps go into the caller's list, which still has them if `work` throws. */
  record<T>(steps: Step[], work: () => T): T {
    this.steps = steps;
    try {
      return work();
    } finally {
      this.endSearches();
      this.steps = null;
    }
  }

  private get hasRoom(): boolean {
    return this.steps !== null && this.steps.length <= MOST_STEPS;
  }

  private search(id: number, counters: unknown[], isTrue: boolean): void {
    const outer = loopOf(this.sites[id].indexes.slice(0, -1), counters);
    const last = shown(counters.at(-1));
    const known = this.searches.get(id);
    if (known && known.outer !== outer) this.endSearches();
    const { first = last, laps = 0, isFound = false } = this.searches.get(id) ?? {};
    this.searches.set(id, { outer, first, last, laps: laps + 1, isFound: isFound || isTrue });
  }

  private endSearches(): void {
    for (const [id, { outer, first, last, laps, isFound }] of this.searches) {
      if (isFound || laps < 2) continue;
      const { line, owner, name, indexes } = this.sites[id];
      const loop = `${outer} ${indexes.at(-1)}=${first}..${last}`.trim();
      this.steps?.push({ line, owner, loop, name, value: "false", isSearch: true });
    }
    this.searches.clear();
  }

  private stepAt(id: number, readers: (() => unknown)[]): Step {
    const { line, owner, name, indexes } = this.sites[id];
    const [value, ...counters] = readers.map(readSafely);
    const loop = loopOf(indexes, counters);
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

function loopOf(indexes: string[], counters: unknown[]): string {
  return indexes.map((index, i) => `${index}=${shown(counters[i])}`).join(" ");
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
  if (typeof value === "string") return JSON.stringify(value.slice(0, LONGEST_TEXT));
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
