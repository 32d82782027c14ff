// Checks a JSON file against its schema. What is wrong is said in one line: the file, the field
// and the remedy.

import * as v from "valibot";
import { InputError } from "./errors";
import { isRecord } from "./files";
import { clip } from "./text";

/**
 * An object that the kit wrote. A later version may have added fields, so unknown ones pass. The
 * type leaves them out, so that a misspelt field is still a compile error.
 */
export const stored = v.looseObject as unknown as typeof v.object;

/** An object that a person wrote, in which an unknown key is a misspelt one. */
export function written<E extends v.ObjectEntries>(entries: E): v.StrictObjectSchema<E, string> {
  return noList(v.strictObject(entries, `use ${Object.keys(entries).join(", ")}`));
}

/** The same, with keys of the writer's choice. */
export function byKey<S extends v.GenericSchema>(
  value: S,
): v.RecordSchema<v.StringSchema<undefined>, S, undefined> {
  return noList(v.record(v.string(), value));
}

/** Valibot alone would take a list for an object. */
function noList<S extends v.GenericSchema>(schema: S): S {
  return v.pipe(v.custom(isRecord, "an object in { }"), schema) as unknown as S;
}

export const FORMAT = v.literal(1, "1, which is the format that this kit reads");

/** A schema's own messages say what a field must be, such as "a whole number". */
export function checked<S extends v.GenericSchema>(
  path: string,
  value: unknown,
  schema: S,
  remedy = "",
): v.InferOutput<S> {
  const message = ({ expected }: v.BaseIssue<unknown>): string => `of the type ${expected}`;
  const { issues, output } = v.safeParse(schema, value, { abortEarly: true, message });
  if (issues) throw new InputError(`${path}: ${problemOf(issues[0])}. ${remedy}`.trim());
  return output;
}

function problemOf(issue: v.BaseIssue<unknown>): string {
  const { input, expected, message } = issue;
  const path: v.IssuePathItem[] = issue.path ?? [];
  const fieldAt = (steps: v.IssuePathItem[]): string =>
    steps.length > 0 ? JSON.stringify(steps.map(({ key }) => key).join(".")) : "the file";
  if (expected === "never")
    return `${fieldAt(path.slice(0, -1))} has the unknown key ${JSON.stringify(input)}; ${message}`;
  if (input === undefined) return `${fieldAt(path)} is missing`;
  return `${fieldAt(path)} must be ${message}, but is ${clip(JSON.stringify(input), 60)}`;
}

export function storedText(record: object): string {
  return `${JSON.stringify({ format: 1, ...record }, null, 1)}\n`;
}
