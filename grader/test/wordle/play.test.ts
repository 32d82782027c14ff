import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as explore from "../../wordle/commands/explore";
import * as play from "../../wordle/commands/play";
import { folder, spawn } from "../helpers";
import { run } from "./submissions";

const played = async (args, ...lines) => (await run(play, args, {}, { lines })).out;

test("a piped game shows plain marks, and takes a last line without its line break", async () => {
  const { status, out } = await spawn("npm", ["run", "--silent", "play", "speed"], {
    input: "geese\r\ncat\nspeed",
  });
  expect(status).toBe(0);
  expect(out).toMatch(
    /G {2}E {2}E {2}S {2}E {3}-YGY-\n.*cat\nA guess has 5 letters[^]*GGGGG\nYou won! Tries used: 2/,
  );
  expect(out).not.toContain("\x1b");
});

test("a terminal gets tiles in one of two palettes, unless NO_COLOR is set", async () => {
  const tile = async (args, env) =>
    /\[([\d;]+)m S /.exec(
      (await run(play, args, env, { lines: ["spend"], isTerminal: true })).out,
    )?.[1];
  expect([
    await tile(["speed"]),
    await tile(["speed", "colour-blind"]),
    await tile(["speed"], { NO_COLOR: "1" }),
  ]).toEqual(["30;48;5;77", "30;48;5;208", undefined]);
});

test("the keyboard crosses out G but not the E of GEESE", async () => {
  const out = await played(["speed", "--keyboard"], "geese");
  expect(out).toContain(" Q  W [E] R ");
  expect(out).toContain(" A (S) D  F  .  H ");
});

test("hard mode and real words ask again, at no cost", async () => {
  const out = await played(
    ["speed", "--hard", "--real-words"],
    "xxxxx",
    "spend",
    "crane",
    "cat",
    "speed",
  );
  expect(out).toMatch(
    /XXXXX is not in the word list[^]*letter 1 must stay S[^]*has 5 letters[^]*Tries used: 2/,
  );
});

test("the tally counts wins and losses, and each round starts afresh", async () => {
  const out = await played(
    ["speed", "--tally", "--hard"],
    "speed",
    ...new Array(6).fill("crane"),
    "total",
  );
  expect(out.match(/Won \d of \d/g)).toEqual(["Won 1 of 1", "Won 1 of 2"]);
});

test("a word list comes from a file as people save it", async () => {
  const root = folder({
    "one.txt": Buffer.from("\ufeffcat\r\n Zebra \r\n", "utf16le"),
    "none.txt": "cat\n",
  });
  expect(await played(["--words", join(root, "one.txt")], "zebra")).toContain("You won");
  expect(await run(play, ["--words", join(root, "none.txt")])).toMatchObject({
    status: 2,
    err: expect.stringContaining("no line that is"),
  });
  expect((await run(play, ["toolong"])).status).toBe(2);
});

test("the word list has at least 500 distinct words, and not the test pair's", () => {
  const words = readFileSync("starter/words.txt", "utf8").trim().split("\n");
  expect(new Set(words.filter((word) => /^[a-z]{5}$/.test(word))).size).toBe(words.length);
  expect(words.length).toBeGreaterThanOrEqual(500);
  expect(words + readFileSync("grader/hidden/rarer-words.txt", "utf8")).not.toContain("poofs");
});

test("explore shows both scorers, the claimed letters, the difference and the trace", async () => {
  const { out } = await run(explore, ["geese", "speed"]);
  expect(out).toMatch(
    /- {2}Y {2}G {2}Y {2}Y +- {2}Y {2}G {2}Y {2}-\n {2}claimed +S {2}\. {2}E {2}E {2}\.\n {2}They differ at letter 5/,
  );
  expect(out.match(/(?<=claimed )\S{5}$/gm)).toEqual(["..E..", "..E..", "..EE.", "S.EE.", "S.EE."]);
  expect((await run(explore)).out.match(/ against /g)).toHaveLength(6);
  expect((await run(explore, ["geese", "cat"])).status).toBe(2);
});
