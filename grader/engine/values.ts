// Students' values, put into words.

import { isRecord } from "../core/files";
import type { Comparison } from "../core/result";

const LONGEST = 200;

export function clip(text: string, longest = LONGEST): string {
  return text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
}

/** A value as it would be written in code. */
export function show(value: unknown): string {
  if (Array.isArray(value)) return clip(`[${value.map(show).join(", ")}]`);
  if (!isRecord(value)) return clip(JSON.stringify(value) ?? "undefined");
  if (typeof value.$described === "string") return clip(value.$described);
  const fields = Object.entries(value).map(([key, each]) => `${key}: ${show(each)}`);
  return clip(`{ ${fields.join(", ")} }`);
}

export function compare(label: string, expected: string, actual: string): Comparison {
  let differsAt = 0;
  while (differsAt < expected.length && expected[differsAt] === actual[differsAt]) differsAt++;
  return { label, expected, actual: clip(actual), differsAt };
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: (string | number)[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
