// Students' values, put into words.

import { isRecord } from "../core/files";
import type { Comparison } from "../core/result";
import { clip } from "../core/text";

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
