// Right scorers in every style, and what is said about wrong ones.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { EXAMPLES } from "../../../tests/examples";
import { MISTAKES } from "../../hidden/mistakes";
import { answerLines } from "../../release/make-starter";
import { load, marksByRank, stringsFor } from "./oracle";
import {
  classicBug,
  edited,
  failedIds,
  finished,
  FULL,
  gradeText,
  reportOn,
  scores,
  withConstructor,
  withScorer,
  wordle,
  written,
} from "../wordle/submissions";

const COUNTS = `(g, s) => {
  const left = {};
  for (let i = 0; i < s.length; i++) if (g[i] !== s[i]) left[s[i]] = (left[s[i]] ?? 0) + 1;
  return [...g].map((c, i) => (c === s[i] ? "G" : left[c]-- > 0 ? "Y" : "-"));
}`;

const withGetters = (extra = "") =>
  withConstructor(`this.#all = strings(guess, secretWord); ${extra}`).replace(
    /( {2}readonly \w+: string;\n){3}/,
    `#all; #spare; get correctlyPlaced() { return this.#all[0]; } get incorrectlyPlaced() { return this.#all[1]; }
     get notInPuzzle() { return this.#all[2]; }\n`,
  ) + `const strings = (g, s) => (${stringsFor})(g, (${COUNTS})(g, s));`;

test.each([
  ["a used array", finished()],
  ["letter counts", withScorer(COUNTS)],
  [
    "crossing out",
    withScorer(`(g, s) => {
    const rest = s.split("").map((c, i) => (c === g[i] ? "#" : c));
    return g.split("").map((c, i) => { if (c === s[i]) return "G"; const j = rest.indexOf(c); if (j < 0) return "-"; rest[j] = "?"; return "Y"; });
  }`),
  ],
  ["split and map", withScorer(marksByRank)],
  [
    "helpers and a typed array",
    withScorer(`(g, s) => { const left = tally(g, s); return Array.from(g, (c, i) => c === s[i] ? "G" : left[slot(c)]-- > 0 ? "Y" : "-"); };
    function slot(c) { return parseInt(c, 36) - 10; }
    function tally(g, s) { const left = new Int8Array(26); [...s].forEach((c, i) => c !== g[i] && left[slot(c)]++); return left; }`),
  ],
  ["getters over stored strings", withGetters()],
  [
    "recursion",
    withScorer(`function mark(g, s, free = [...s].filter((c, i) => c !== g[i]).join("")) {
    if (g === "") return "";
    if (g[0] === s[0]) return "G" + mark(g.slice(1), s.slice(1), free);
    return (free.includes(g[0]) ? "Y" : "-") + mark(g.slice(1), s.slice(1), free.replace(g[0], ""));
  }`),
  ],
  [
    "regular expressions",
    withScorer(`(g, s) => {
    let free = s.replace(/./g, (c, i) => (c === g[i] ? "" : c));
    return g.replace(/./g, (c, i) => c === s[i] ? "G" : free === (free = free.replace(new RegExp(c), "")) ? "-" : "Y");
  }`),
  ],
  [
    "localeCompare",
    edited(
      finished(),
      "secretWord[j] === guess[i]",
      'secretWord[j].localeCompare(guess[i], "en", { sensitivity: "base" }) === 0',
    ),
  ],
])("a right scorer that uses %s gets full marks", async (_, text) => {
  expect(failedIds(await gradeText(text))).toEqual([]);
});

function expectTrueCounterexample(text, { guess, secret, field, expected, actual }) {
  const hint = new (load(text).Hint)(guess, secret);
  const marks = marksByRank(guess, secret);
  const [correctlyPlaced, incorrectlyPlaced, notInPuzzle] = stringsFor(guess, marks);
  expect(actual).toBe(field === "marks" ? hint.marks() : hint[field]);
  expect(expected).toBe({ marks, correctlyPlaced, incorrectlyPlaced, notInPuzzle }[field]);
  expect(actual).not.toBe(expected);
}

const WORDS = ["starter/words.txt", "grader/hidden/rarer-words.txt"].flatMap((path) =>
  readFileSync(path, "utf8").split("\n"),
);

const CATALOGUE = readFileSync("grader/hidden/mistakes.ts", "utf8").replace(
  /^(import .*|export )/gm,
  "",
);

const withMistake = (index) =>
  withConstructor(`
    const given = MISTAKES[${index}].score(guess, secretWord, stringsFor(guess, rightMarks(guess, secretWord)));
    [this.correctlyPlaced, this.incorrectlyPlaced, this.notInPuzzle] = typeof given === "string" ? stringsFor(guess, given) : given;
  `) + `${CATALOGUE}\nconst stringsFor = ${stringsFor};`;

test.each(MISTAKES.map(({ id }, index) => [id, index]))(
  "the mistake %s is named, in real words",
  async (id, index) => {
    const text = withMistake(index);
    const result = await gradeText(text);
    expect(result.mistake?.id).toBe(id);
    expect(result.failures).toHaveLength(1);
    expect(scores(result)).toMatchObject({ "3a": 10, "3d": 10, 4: 20 });
    expectTrueCounterexample(text, result.counterexample);
    expect(WORDS).toEqual(
      expect.arrayContaining([
        result.counterexample.guess.toLowerCase(),
        result.counterexample.secret.toLowerCase(),
      ]),
    );

    const feedback = JSON.stringify([result.failures, result.nextStep]);
    expect(
      answerLines(readFileSync(wordle.solution, "utf8"))
        .map((line) => line.trim())
        .filter((line) => line.length > 10 && feedback.includes(line)),
    ).toEqual([]);
  },
);

test.each([
  ["no-break", "break;", ""],
  ["yellow-if-anywhere", /used\[j\]/g, "used[i]"],
  ["claims-wrong-slot", "used[j] = true", "used[i] = true"],
  ["tests-wrong-slot", "!used[j]", "!used[i]"],
  ["yellow-claims-nothing", "used[j] = true;", ""],
  ["green-claims-nothing", 'let yellows = "";', 'let yellows = ""; used.fill(false);'],
  ["search-skips-first", "let j = 0", "let j = 1"],
  ["greens-claim-twice", "if (guess[i] === secretWord[i]) {", "if (false) {"],
])("the slip %s, made in the handout's own method, is recognised", async (id, before, after) => {
  expect((await gradeText(finished().replace(before, after))).mistake?.id).toBe(id);
});

const rightExcept = (condition, marks) =>
  withScorer(`(g, s) => (${condition} ? ${marks} : (${COUNTS})(g, s))`);

test.each([
  [
    "one yellow at most",
    withScorer(
      `(g, s) => (${COUNTS})(g, s).map((m, i, all) => (m === "Y" && all.indexOf("Y") < i ? "-" : m))`,
    ),
  ],
  [
    "the right number of yellows in the wrong places",
    withScorer(
      `(g, s) => { const m = (${COUNTS})(g, s), rest = m.filter((x) => x !== "G").sort(); return m.map((x) => x === "G" ? x : rest.pop()); }`,
    ),
  ],
  [
    "a fault on the letter Z",
    rightExcept("/z/i.test(g[2]) && g[2] !== s[2]", "(" + COUNTS + ')(g, s).with(2, "Y")'),
  ],
  [
    "a fault on one pattern in 115,975",
    rightExcept("/^(.)\\1{4}(?!\\1)(.)\\2{4}$/.test(g + s)", '"----Y"'),
  ],
  ["greys in reverse", edited(finished(), "greys += guess[i];", "greys = guess[i] + greys;")],
  [
    "the classic bug with one example written in",
    edited(
      classicBug(),
      "let found = false;",
      'let found = false; if (guess === "GEESE" && secretWord === "SPEED" && i === 4) secretWord = "SPXXD";',
    ),
  ],
])("%s gets a true counterexample, no name and never all of 3c", async (_, text) => {
  const result = await gradeText(text);
  expect(result.mistake).toBeNull();
  expect(scores(result)["3c"]).toBeLessThan(35);
  expectTrueCounterexample(text, result.counterexample);
});

test("the classic bug is explained in three levels, and ends with one next step", async () => {
  const report = (await reportOn(classicBug())).replace(/\n {2}(?=\S)/g, " ");
  expect(report).toMatch(/expected {2}G - - - -\n {4}yours {5}G - Y - -\n {18}\^/);
  expect(report).toContain("has only one A");
  expect(report).toContain("right whenever the guess has no repeated letter");
  expect(report).toContain("A known mistake: Yellow whenever");
  expect(report.split("\n\n").at(-1)).toMatch(/^Next: Fix stage 3c/);
});

test("equal wrong answers have one signature, whatever the code and the seed", async () => {
  const naive = await gradeText(withScorer("naiveMarks"));
  expect(naive.wrongAnswers).toBe((await gradeText(classicBug())).wrongAnswers);
  expect(naive.wrongAnswers).not.toBe(
    (await gradeText(edited(finished(), "break;", ""))).wrongAnswers,
  );
});

describe("points", () => {
  const yellows = async (text) => scores(await gradeText(text))["3c"];

  test("closer to right scores higher", async () => {
    const ids = [
      "green-at-first-place-only",
      "yellow-if-anywhere",
      "yellows-before-greens",
      "no-limit-past-one",
    ];
    const points = [];
    for (const id of ids)
      points.push(await yellows(withMistake(MISTAKES.findIndex((it) => it.id === id))));
    expect(points).toEqual([...new Set(points)].sort((a, b) => a - b));
  });

  test.each([
    ["constant", 'this.correctlyPlaced = this.incorrectlyPlaced = "-----"; this.notInPuzzle = "";'],
    [
      "echoed",
      'this.correctlyPlaced = this.incorrectlyPlaced = "-----"; this.notInPuzzle = guess;',
    ],
  ])("%s answers get next to nothing", async (_, body) => {
    expect(await yellows(withConstructor(body))).toBeLessThanOrEqual(1);
  });

  test("the public answers, written in, get little of 3c", async () => {
    const table = JSON.stringify(
      Object.fromEntries(EXAMPLES.map(({ input, marks }) => [input, marks])),
    );
    const text = withScorer(`(g, s) => (${table})[g + "/" + s] ?? "-----"`);
    expect(scores(await gradeText(text, "--suite", "public"))["3c"]).toBe(3);
    expect(await yellows(text)).toBeLessThanOrEqual(7);
  });

  test("a built-in length and a changed case cost one point each", async () => {
    const text = finished()
      .replace(/< \w+\.length/g, "< 5")
      .replace(
        "const used =",
        "guess = guess.toUpperCase(); secretWord = secretWord.toUpperCase(); const used =",
      );
    const result = await gradeText(text);
    expect(failedIds(result)).toEqual(["3c-keeps-case", "3c-other-lengths"]);
    expect(result).toMatchObject({ score: 98, mistake: { id: "changes-case" } });
  });

  test("finished yellows count while notInPuzzle is a TODO", async () => {
    const result = await gradeText(edited(finished(), "notInPuzzle = greys", "notInPuzzle = TODO"));
    expect(result.stages[4]).toMatchObject({ state: "unfinished" });
    expect(result.stages[4].score).toBeGreaterThanOrEqual(19);
    expect(result.failures).toEqual([]);
  });

  test("a wrong pass one is one complaint, and is explained while 3c is a TODO", async () => {
    const before = "claimed.push(guess[i] === secret[i])";
    const after = "claimed.push(secret.indexOf(guess[i]) === i)";
    expect((await gradeText(edited(finished(), before, after))).failures).toHaveLength(1);
    const { failures, stages } = await gradeText(edited(written("3b"), before, after));
    expect(failures).toMatchObject([{ stage: "3b", call: expect.stringMatching(/^claimGreens/) }]);
    expect(failures[0].advice.at(-1)).toContain("right whenever the secret has no repeated letter");
    expect(stages[4].state).toBe("not-started");
  });

  test("a naiveMarks that is really right is told that the naive answer is wanted", async () => {
    const result = await gradeText(
      edited(
        finished(),
        'let marks = "";',
        'return new Hint(guess, secret).marks(); let marks = "";',
      ),
    );
    expect(result.failures[0].advice[0]).toContain("the naive rule makes it yellow");
    expect(scores(result)).toEqual({ ...FULL, "3a": 6 });
  });
});

describe("what examples cannot show", () => {
  const storing = (code) =>
    edited(finished(), "this.notInPuzzle = greys;", `this.notInPuzzle = greys; ${code}`);

  test.each([
    ["the secret", storing("this.secret = secretWord;")],
    ["the used array", storing("this.used = used;")],
    ["a Set of letters", storing("this.letters = { of: new Set(secretWord) };")],
    ["a #private secret", withGetters("this.#spare = secretWord;")],
    [
      "a parameter property",
      edited(finished(), "secretWord: string) {", "private secretWord: string) {"),
    ],
  ])("a Hint that stores %s loses that one point", async (_, text) => {
    const result = await gradeText(text);
    expect(failedIds(result)).toEqual(["3c-keeps-no-secret"]);
    expect(result.mistake.id).toBe("stores-secret");
  });

  test("a Hint may store the guess", async () => {
    expect(
      (await gradeText(storing("this.guess = guess; this.describe = () => guess;"))).score,
    ).toBe(100);
  });

  test("a Hint that changes an earlier one is caught", async () => {
    const text = `let shared;\n${withGetters("shared = this.#all;").replaceAll("return this.#all", "return shared")}`;
    expect(failedIds(await gradeText(text))).toEqual(["3c-independent"]);
  });

  test("state that outlives a call is named, and no false counterexample is shown", async () => {
    const result = await gradeText(`let greys = "";\n${edited(finished(), 'let greys = "";', "")}`);
    expect(result.failures[0].advice).toEqual([expect.stringContaining("goes wrong after others")]);
    expect(result).toMatchObject({ counterexample: null, mistake: null });
  });
});
