import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { trace } from "../../../solution/extras/trace";
import { EXAMPLES } from "../../../tests/support/examples";
import { handoutFor } from "../../release/handout";
import { readSettings } from "../../core/settings";
import { load } from "../hidden/oracle";
import { wordle } from "../../wordle/kit";
import { finished } from "../../wordle/synthetic";
import { flawed, reportOn } from "./submissions";

const handout = readFileSync("ASSIGNMENT.md", "utf8");
const blocks = [...handout.matchAll(/```ts\n([^]*?)```/g)]
  .map(([, code]) => code)
  .filter((code) => code.includes("// gives"));

function expectExamplesHold(code) {
  const asserting = code.replace(/^(.*); \/\/ gives (.*)$/gm, "pairs.push([$1, $2]);");
  const { pairs } = load(`${finished()}\nexport const pairs = [];\n${asserting}`);
  expect(pairs).toHaveLength(code.split("// gives").length - 1);
  for (const [actual, expected] of pairs)
    expect(JSON.stringify(actual)).toBe(JSON.stringify(expected));
}

test.each(blocks)("the handout's example holds: %j", expectExamplesHold);

test("the examples in the starter's comments hold", () => {
  const examples = [...finished().matchAll(/^ \* {3}(\w+\(.*\)) gives (\[.*\]|".*"|\w+)/gm)];
  expect(examples.length).toBeGreaterThan(7);
  expectExamplesHold(examples.map(([, call, value]) => `${call}; // gives ${value}`).join("\n"));
});

test("the table of pairs is the public examples, and the handout has no other pair", () => {
  const rows = [
    ...handout.matchAll(
      /^\| (\w{5}) \| (\w{5}) \| `(.*)` \| `(.*)` \| `(.*)` \| `(?:(\w+)|"")` \| `(.*)` \|$/gm,
    ),
  ];
  expect(
    rows.map(([, guess, secret, marks, a, b, c = "", naive]) => ({
      input: `${guess}/${secret}`,
      marks,
      naive,
      fields: `${a}|${b}|${c}`,
    })),
  ).toEqual(EXAMPLES);
  expect(EXAMPLES.map(({ input }) => input)).toEqual(
    expect.arrayContaining(handout.match(/\b[A-Z]{5}\/[A-Z]{5}\b/g)),
  );
});

test("the trace of GEESE/SPEED and the experiment with break are true", () => {
  const steps = [
    ...handout.matchAll(/^\| (?!Letter 3).* \| `([GY?-]{5})` \| `([A-Z.]{5})` \|$/gm),
  ].map(([, marks, claimed]) => `${marks}   claimed ${claimed}`);
  expect(steps).toEqual(trace("GEESE", "SPEED").match(/\S+ {3}claimed .*/g));
  const { Hint } = load(flawed("no-break"));
  expect(handout).toContain(`ERASE gets \`${new Hint("ERASE", "SPEED").marks()}\``);
});

test("the closing questions are those that the staff see beside the answers", () => {
  const { question } = wordle.questions.find(({ key }) => key === "closing");
  expect(handout.replaceAll("`", "")).toContain(question);
});

test("the points and the lines to expect are those of the settings", async () => {
  expect(await handoutFor(wordle, { ...readSettings(wordle.settings), course: {} })).toBe(handout);
  const squeezed = (text) =>
    text.match(/^ {2}\w+ .* passed$/gm).map((line) => line.replace(/ +/g, " "));
  expect(squeezed(handout)).toEqual(
    squeezed(await reportOn(finished(), "--suite", "public", "--config", wordle.settings)),
  );
});
