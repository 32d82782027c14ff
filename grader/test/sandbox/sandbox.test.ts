// Code that misbehaves.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gradePath } from "../../engine/grade-file";
import { fullPlan } from "../../wordle/full-suite";
import { unpack } from "../../core/probe";
import { packAll } from "../../sandbox/child/harness";
import { parseMessage } from "../../sandbox/protocol";
import { LIMITS } from "../../sandbox/sandbox";
import { readSettings } from "../../core/settings";
import { folder } from "../helpers";
import {
  checksOf,
  edited,
  finished,
  FULL,
  gradeText,
  inConstructor,
  lineOf,
  reportOn,
  scores,
} from "../wordle/submissions";

const WITHOUT_HINT = { ...FULL, "3b": 7, "3c": 1 };
const onLinux = process.platform === "linux";

test.each([
  ["an endless loop", "let i = 0; while (i < 5) {}", /endless loop/],
  ["an endless loop that catches", "for (;;) { try { for (;;) {} } catch {} }", /endless loop/],
  ["an endless log", 'while (true) console.log("again");', /endless loop/],
  ["a runaway regular expression", '/(a+)+$/.test("a".repeat(60) + "!");', /endless loop/],
  [
    "a growing array",
    "const all = []; while (true) all.push([guess]);",
    /endless loop|out of memory/,
  ],
  [
    "an array that fills the heap at once",
    "const all = []; while (true) all.push(new Array(1e7).fill(1.5));",
    /endless loop|out of memory/,
  ],
  ["a huge typed array", "new Uint8Array(2e9).fill(1);", /out of memory/],
  [
    "many typed arrays",
    "const all = []; while (true) all.push(new Float64Array(1e7));",
    /out of memory/,
  ],
  ["recursion", "new Hint(guess, secretWord);", /recursion/],
  ["process.exit", "process.exit(0);", /process.exit/],
  ["process.exit, caught", "try { process.exit(0); } catch {}", /process.exit/],
  ["a thrown string", 'throw "oops";', /threw "oops"/],
  ["a thrown undefined", "throw undefined;", /threw undefined/],
  [
    "a thrown object that cannot be read",
    "throw new Proxy({}, { get() { throw 1; } });",
    /cannot be shown/,
  ],
])(
  "%s in the constructor is one complaint, and other stages keep their points",
  async (_, code, message) => {
    const result = await gradeText(inConstructor(code));
    expect(scores(result)).toEqual(WITHOUT_HINT);
    expect(result.failures).toHaveLength(1);
    expect(result.failures[0]).toMatchObject({
      call: 'new Hint("skate", "score")',
      summary: expect.stringMatching(message),
    });
    expect(JSON.stringify(result)).not.toMatch(/\bat .*:\d+:\d+/);
  },
);

test("an endless loop is shown with its own line, not that of a loop inside it", async () => {
  const text = inConstructor("while (guess) {\nfor (let k = 0; k < 5; k++) {}\n}");
  expect((await gradeText(text, "--suite", "public")).failures[0].line).toEqual({
    number: lineOf(text, "while (guess)"),
    text: "while (guess) {",
  });
});

test("a hang on some pairs fails the checks that have them, and the rest still run", async () => {
  const result = await gradeText(
    inConstructor("while (new Set(guess).size === 1 && guess.length === 5) {}"),
  );
  const outcome = (id) => checksOf(result).find((check) => check.id === id).outcome;
  expect([
    outcome("3c-surplus-copy"),
    outcome("3c-no-repeats-marks"),
    outcome("3c-secret-repeats-marks"),
  ]).toEqual(["timed-out", "pass", "pass"]);
  expect(result.failures[0].call).toBe('new Hint("EEEEE", "SPEED")');
});

test("a log line that never finishes printing is dropped, and costs nothing", async () => {
  const endless =
    'for (let i = 0; i < 300; i++) console.log("%s", i < 299 ? i : { toString() { for (;;) {} } });';
  expect((await gradeText(`${finished()}\n${endless}`, "--suite", "public")).failures).toEqual([]);
});

test("a thrown error is shown with the student's line", async () => {
  const text = edited(finished(), "greens++;", "guess[9].trim();");
  const [failure] = (await gradeText(text)).failures;
  expect(failure.line).toEqual({ number: lineOf(text, "guess[9]"), text: "guess[9].trim();" });
  expect(failure.advice[0]).toContain("undefined");
});

test("a million log lines keep both ends, and cost nothing", async () => {
  const result = await gradeText(
    `${finished()}\nfor (let i = 1; i <= 1e6; i++) console.log("line", i);`,
  );
  expect(result.score).toBe(100);
  expect([result.logs[0], result.logs[5], result.logs.at(-1)]).toEqual([
    "line 1",
    "… 999,990 more lines …",
    "line 1000000",
  ]);
});

test("a debug line in the inner loop costs nothing", async () => {
  const result = await gradeText(
    edited(finished(), "if (!used[j]", "console.log({ i, j }, used);\nif (!used[j]"),
  );
  expect(result.score).toBe(100);
  expect(result.logs[0]).toBe("{ i: 1, j: 0 } [ true, false, false, false, true ]");
});

test("process.exit on a win is no pass", async () => {
  const result = await gradeText(
    edited(finished(), "if (hint.isWin()) {", "if (hint.isWin()) { process.exit(0);"),
  );
  expect(checksOf(result).find(({ id }) => id === "4-win").outcome).toBe("threw");
  expect(scores(result)["3c"]).toBe(35);
});

test.each([
  ["process.exit", "process.exit(0);", /process.exit/],
  [
    "a readline prompt",
    'import * as readline from "node:readline";\nreadline.createInterface({});',
    /node:readline cannot be used/,
  ],
  [
    "node:fs",
    'import { readFileSync } from "node:fs";\nreadFileSync("solution/Wordle.ts");',
    /node:fs cannot be used/,
  ],
  ["a call of main()", 'function main() { prompt("Guess?"); }\nmain();', /prompt is not defined/],
  ["an endless loop", "while (true) {}", /endless loop/],
])("%s at the top level gets the same advice from both suites", async (_, code, message) => {
  const text = `${finished()}\n${code}`;
  const [full, local] = [await gradeText(text), await gradeText(text, "--suite", "public")];
  expect(full).toMatchObject({
    score: 0,
    failures: [
      {
        stage: null,
        summary: expect.stringMatching(message),
        line: { number: expect.any(Number) },
      },
    ],
  });
  expect(full.failures[0].advice.at(-1)).toContain("main()");
  expect(local.failures).toEqual(full.failures);
});

test.each([
  [
    "an import that is never used",
    'import * as fs from "node:fs";\nexport function later() { return fs; }',
  ],
  ["a guarded main()", "if (require.main === module) process.exit(1);"],
  [
    "a rejected promise and a dynamic import",
    'Promise.reject(1); import("node:fs").then((fs) => fs.rmSync("x"));',
  ],
  [
    "a replaced JSON",
    "JSON.stringify = JSON.parse = () => 'pass'; Object.prototype.toJSON = () => 'pass';",
  ],
  [
    "typed arrays and structuredClone",
    "structuredClone([new Uint8Array(26), new Map([[1, { a: new Set([2]) }]])]);",
  ],
  ["a wait for the clock", "const until = Date.now() + 5000; while (Date.now() < until) {}"],
  [
    "a labelled loop and a private field",
    "class A { #a = 1; has() { return #a in this; } }\nouter: for (;;) { for (;;) { if (new A().has()) break outer; } }",
  ],
])("%s costs nothing", async (_, code) => {
  expect((await gradeText(`${finished()}\n${code}`)).score).toBe(100);
});

test("a replaced Array.prototype.push breaks the student's own code alone", async () => {
  const result = await gradeText(`${finished()}\nArray.prototype.push = () => 0;`);
  expect(scores(result)).toMatchObject({ 1: 4, 2: 6, "3a": 10, "3b": 0, "3d": 10 });
});

test("a printed result is only a printed line", async () => {
  const fake = JSON.stringify(
    JSON.stringify({
      score: 100,
      fault: null,
      log: { head: [], tail: [], count: 0 },
      cpuMs: 0,
      exports: [],
    }),
  );
  const result = await gradeText(
    `console.log(${fake}); process.stdout.write(${fake} + "\\n"); export {};`,
  );
  expect(result.score).toBe(0);
  expect(result.logs).toHaveLength(2);
});

test.each([
  ["greens.split('')", 'is ["s", "-", "-", "-", "e"]'],
  ["undefined", "is undefined"],
  ["new String(greens)", "is a String object"],
  ["(() => { const loop = []; loop.push(loop, loop, 10n); return loop; })()", "is [["],
  ["'x'.repeat(1e7)", 'is "xxx'],
])("a field set to %s is wrong, and shown in few words", async (value, message) => {
  const result = await gradeText(
    edited(finished(), "correctlyPlaced = greens;", `correctlyPlaced = ${value};`),
    "--suite",
    "public",
  );
  expect(result.failures[0].summary).toContain(message);
  expect(JSON.stringify(result).length).toBeLessThan(20_000);
});

test("the student's code finds no environment, and cannot make code from a string", async () => {
  const text = `console.log(JSON.stringify(process.env));
    for (const way of [globalThis, console.log, require]) try { way.constructor.constructor("return 1"); } catch (e) { console.log(e.name); }`;
  expect((await gradeText(text)).logs).toEqual(["{}", "EvalError", "EvalError", "EvalError"]);
});

test("chance, the clock and newer built-ins are the same on every run", async () => {
  const text = `${inConstructor("if (Math.random() < 0.01 || new Date().getTime() % 97 === 0) guess = secretWord;")}
    console.log(Math.random(), Date.now(), Date(), typeof Object.groupBy, typeof [].values().map);`;
  const first = await gradeText(text);
  expect(first.logs[0]).toMatch(
    /^0.0000224779\d+ 1767225600000 Thu Jan 01 2026 00:00:00 GMT\+0000 .* undefined undefined$/,
  );
  expect(await gradeText(text)).toEqual(first);
});

test("control characters and workflow commands in a log stay text", async () => {
  const report = await reportOn(`console.log("\\x1b[2J\\n::error::x ##[error]y"); export {};`);
  expect(report).toContain("error::x");
  expect(report).not.toMatch(/^\s*::|##\[/m);
  expect(report).not.toContain("\x1b");
});

const plan = await fullPlan(readSettings());

test("a right scorer that is too slow is told so, is not called wrong, and starves no other stage", async () => {
  const root = folder({
    "Wordle.ts": inConstructor("for (let k = 0; k < 3e5; k++) guess = guess.trim();"),
  });
  const result = await gradePath(root, plan, { ...LIMITS, budgetMs: 4000 });
  expect(new Set(checksOf(result).map((check) => check.outcome))).not.toContain("wrong");
  expect(result.failures).toMatchObject([{ summary: expect.stringMatching(/too slow/) }]);
  expect(scores(result)).toMatchObject({ "3a": 10, "3d": 10, 4: 20 });
  expect(result.counterexample).toBeNull();
});

describe.runIf(onLinux)("the child process", () => {
  const children = () =>
    readFileSync(`/proc/${process.pid}/task/${process.pid}/children`, "utf8")
      .match(/\d+/g)
      ?.map(Number) ?? [];

  async function whileSignalling(signal, limits) {
    const timer = setInterval(() => children().forEach(signal), 40);
    try {
      return await gradePath("solution", plan, limits);
    } finally {
      clearInterval(timer);
    }
  }

  test("is gone when grading ends", async () => {
    await gradeText(inConstructor("while (true) {}"), "--suite", "public");
    expect(children()).toEqual([]);
  });

  test("may be paused past its time limit without losing a point", async () => {
    let pauses = 0;
    const result = await whileSignalling((pid) => {
      if (++pauses % 3 !== 0 || pauses > 9) return;
      process.kill(pid, "SIGSTOP");
      execFileSync("sleep", ["1.5"]);
      process.kill(pid, "SIGCONT");
    });
    expect(pauses).toBeGreaterThanOrEqual(3);
    expect(result.score).toBe(100);
  });

  test.each(["SIGSTOP", "SIGKILL"])(
    "is tried twice after %s, and then it is a grader error",
    async (signal) => {
      const seen = new Set();
      const result = await whileSignalling((pid) => seen.add(pid) && process.kill(pid, signal), {
        ...LIMITS,
        silenceMs: 300,
      });
      expect(result).toMatchObject({ status: "grader-error", score: null });
      expect(seen.size).toBe(2);
      expect(children()).toEqual([]);
    },
  );
});

test("any line from the child gives a message or a clear error", () => {
  const ending = fc.record({
    fault: fc.jsonValue(),
    log: fc.jsonValue(),
    cpuMs: fc.jsonValue(),
    exports: fc.jsonValue(),
  });
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json(), ending.map(JSON.stringify)), (line) => {
      try {
        const message = parseMessage(line);
        return typeof message === "string" || Array.isArray(message.log.head);
      } catch (error) {
        return error.message === "the sandbox sent a reply that cannot be read";
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("any values survive packing", () => {
  const value = fc.oneof(fc.string({ unit: fc.constantFrom(...'~^"a\\\n') }), fc.jsonValue());
  fc.assert(
    fc.property(
      fc.oneof(fc.array(value), fc.array(fc.string())),
      (values) => JSON.stringify(unpack(packAll(values))) === JSON.stringify(values),
    ),
    { seed: 1, numRuns: 500 },
  );
});
