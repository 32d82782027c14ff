// A list in one line of text, which travels several times faster than JSON. Each value ends in END.
// It is a plain string as it stands, or else ESCAPE and JSON. The child runs this file too.

/// <reference lib="es2024.string" />

export type Packed = string;

export const END = "~";
export const ESCAPE = "^";

export function pack(values: unknown[]): Packed {
  // Nearly always they are all plain strings, and one look at the whole is quicker than one at each.
  if (values.every((value) => typeof value === "string")) {
    const packed = [...values, ""].join(END);
    let ends = 0;
    for (let at = packed.indexOf(END); at >= 0; at = packed.indexOf(END, at + 1)) ends++;
    const isOneLine = !packed.includes("\n") && packed.isWellFormed();
    if (ends === values.length && isOneLine && !packed.includes(ESCAPE)) return packed;
  }
  return values
    .map((value) => ESCAPE + JSON.stringify(value).replaceAll(END, "\\u007e") + END)
    .join("");
}

export function unpack(packed: Packed): unknown[] {
  const values = packed.split(END);
  values.pop();
  return packed.includes(ESCAPE) ? values.map((value) => unpackOne(value)) : values;
}

/** One value, without its END. */
export function unpackOne(value: string, parse: (json: string) => unknown = JSON.parse): unknown {
  return value[0] === ESCAPE ? parse(value.slice(1)) : value;
}
