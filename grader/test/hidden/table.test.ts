// Stage 3d.

import { expect, test } from "vitest";
import { trickyPairs } from "../fixtures/wordle/right";
import { currentKey } from "../../wordle/kit";
import { edited, gradeText, scores, withTable } from "../wordle/submissions";

const EERIE = { guess: "eerie", secret: "theme", marks: "Y---G" };
const WRONG = { guess: "LLAMA", secret: "SKILL", marks: "Y----" };
const HANDOUT = { guess: "geese", secret: "speed", marks: "-YGY-" };
const points = async (rows, ...flags) => scores(await gradeText(withTable(rows), ...flags))["3d"];

test("no single pair exposes every known mistake", async () => {
  const masks = (await currentKey()).mistakes
    .filter((it) => it.exposedBy)
    .map((it) => Buffer.from(it.exposedBy, "base64"));
  expect(masks.length).toBeGreaterThan(15);
  expect(masks[0].some((_, i) => masks.reduce((all, mask) => all & mask[i], 255))).toBe(false);
});

test("points grow with the mistakes exposed", async () => {
  const easy = await points([{ guess: "MOIST", secret: "CRANE", marks: "-----" }]);
  const one = await points([EERIE]);
  expect(easy).toBe(1);
  expect(one).toBeGreaterThan(easy);
  expect(one).toBeLessThan(10);
  expect(await points([EERIE, EERIE])).toBe(one);
});

test("a wrong row, a malformed one and one from the handout are pointed out and count for nothing", async () => {
  const result = await gradeText(withTable([WRONG, HANDOUT, null, EERIE]));
  expect(scores(result)["3d"]).toBe(await points([EERIE]));
  expect(result.notes.join("\n")).toMatch(
    /Row 3 .* five letters[^]*Row 2 .* ASSIGNMENT.md[^]*Row 1 .* are wrong/,
  );
  expect(await points([WRONG])).toBe(0);
  expect(await points([HANDOUT])).toBe(0);
});

test("rows past the fortieth are not read", async () => {
  expect(await points([...new Array(40).fill(HANDOUT), ...trickyPairs])).toBe(0);
});

test.each([
  [[WRONG], "your own Hint gives YY---"],
  [[{ ...EERIE, marks: "Y--G" }], "needs five marks"],
  [[HANDOUT], "no pair of your own"],
  ["text", "should be an array"],
])("the public check explains %j", async (rows, message) => {
  expect((await gradeText(withTable(rows), "--suite", "public")).failures[0].summary).toContain(
    message,
  );
});

test("a right table earns its points beside a wrong Hint", async () => {
  expect(scores(await gradeText(edited(withTable(trickyPairs), "break;", "")))["3d"]).toBe(10);
});
