// What an instructor would use without the kit: 30 examples under plain vitest.

import { join } from "node:path";
import { ROOT, writeWhole } from "../grader/core/files";
import { EXAMPLES } from "../tests/support/examples";

const TESTS = [
  ...EXAMPLES.map(({ input, marks }) => [`new Hint(${words(input)}).marks()`, marks]),
  ...EXAMPLES.map(({ input, naive }) => [`naiveMarks(${words(input)})`, naive]),
  ...EXAMPLES.map(({ input, fields }) => [
    `new Hint(${words(input)}).notInPuzzle`,
    fields.split("|")[2],
  ]),
].slice(0, 30);

function words(pair: string): string {
  return `"${pair.replace("/", '", "')}"`;
}

/** Puts the tests beside a Wordle.ts, and gives the arguments that make Node run them there. */
export function baselineIn(folder: string): string[] {
  const tests = TESTS.map(
    ([call, value], i) => `test("${i}", () => expect(${call}).toBe("${value}"));`,
  );
  const imports = [
    'import { expect, test } from "vitest";',
    'import { Hint, naiveMarks } from "./Wordle";',
  ];
  writeWhole(join(folder, "examples.test.ts"), [...imports, ...tests].join("\n"));
  return [join(ROOT, "node_modules", "vitest", "vitest.mjs"), "run", "--root", folder];
}
