// What the starter promises, written without any of the grader's code.

import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import ts from "typescript";

/** A second method: no claiming. A letter is yellow if it is among the first few of its kind. */
export function marksByRank(guess, secret) {
  const misses = (word, letter, end = word.length) =>
    [...word].filter((each, i) => i < end && each === letter && guess[i] !== secret[i]).length;
  return [...guess]
    .map((letter, i) =>
      letter === secret[i] ? "G" : misses(guess, letter, i) < misses(secret, letter) ? "Y" : "-",
    )
    .join("");
}

export function stringsFor(guess, marks) {
  const only = (mark, gap) =>
    [...guess].map((letter, i) => (marks[i] === mark ? letter : gap)).join("");
  return [only("G", "-"), only("Y", "-"), only("-", "")];
}

export function load(text) {
  const exports = {};
  const options = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  runInNewContext(ts.transpile(text, options), { exports }, { timeout: 5000 });
  return exports;
}

/** Loops count their laps, so that an endless one throws. */
export const guarded = (text, most) =>
  `let laps = 0; export const resetLaps = () => (laps = 0); ${text.replace(/^ *(for|while) \(.*\) \{$/gm, `$& if (++laps > ${most}) throw new Error("endless");`)}`;

/** Gives a function from a pair to the file's three strings, joined, or to null if it throws. */
export function hintsOf(text) {
  const { Hint, resetLaps } = load(guarded(text, 5000));
  return function hintOf([guess, secret]) {
    if (hintOf.hasRunAway) return null;
    try {
      resetLaps();
      const hint = new Hint(guess, secret);
      return `${hint.correctlyPlaced}|${hint.incorrectlyPlaced}|${hint.notInPuzzle}`;
    } catch (error) {
      hintOf.hasRunAway = error.message === "endless";
      return null;
    }
  };
}

/** Kept on the pair, as each is asked for many times. */
export const rightHint = (pair) =>
  (pair[2] ??= stringsFor(pair[0], marksByRank(pair[0], pair[1])).join("|"));

function patterns(start = "", next = 0) {
  if (start.length === 10) return [start];
  return [..."qwzrtyuiop".slice(0, next + 1)].flatMap((letter, i) =>
    patterns(start + letter, Math.max(next, i + 1)),
  );
}

let allPatterns;

/** Every pattern once, and every other one in upper case. */
export const everyPattern = () =>
  (allPatterns ??= patterns()
    .map((letters, i) => (i % 2 ? letters.toUpperCase() : letters))
    .map((letters) => [letters.slice(0, 5), letters.slice(5)]));

export const WORDS = ["starter/words.txt", "grader/hidden/rarer-words.txt"].flatMap((path) =>
  readFileSync(path, "utf8").match(/^[a-z]{5}$/gm),
);

export const realPairs = (count) =>
  Array.from({ length: count }, (_, i) =>
    [i * 7919, Math.floor(i * 104.729)]
      .map((at) => WORDS[at % WORDS.length])
      .map((word) => (i % 2 ? word.toUpperCase() : word)),
  );

const words = (length, letters) =>
  length === 0
    ? [""]
    : words(length - 1, letters).flatMap((word) => [...letters].map((letter) => word + letter));
const pairs = (length, letters) =>
  words(length, letters).flatMap((a, _, all) => all.map((b) => [a, b]));
const FIVE = [
  ...pairs(5, "ab"),
  ...pairs(5, "XYZ").filter((_, i) => i % 37 === 0),
  ["crane", "nacre"],
  ["moist", "crane"],
];
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function playsWell(student, lines, secret = "SPEED") {
  const log = [];
  const input = [...lines];
  new student.WordleGame(new student.Wordle([secret], () => 0), {
    read() {
      if (log.push("read") > 100) throw new Error("reads for ever");
      return input.shift() ?? null;
    },
    say: (message) => log.push(`say ${message}`),
    show: (guess, hint) => log.push(`show ${guess} ${hint.marks()}`),
  }).play();

  const expected = [];
  let tries = 0;
  let closing = null;
  for (const line of lines) {
    const guess = line.trim().toUpperCase();
    if (!/^[A-Z]{5}$/.test(guess)) {
      expected.push("read", `say ${student.findProblem(guess)}`);
      continue;
    }
    expected.push("read", `show ${guess} ${marksByRank(guess, secret)}`);
    tries++;
    closing = guess === secret ? String(tries) : tries === 6 ? secret : null;
    if (closing) break;
  }
  if (!closing) expected.push("read");
  const rest = log.slice(expected.length);
  return (
    same(log.slice(0, expected.length), expected) &&
    rest.every((it) => it.startsWith("say")) &&
    rest.join().includes(closing ?? "") &&
    (closing === secret || !closing || rest.length === 1)
  );
}

function promises(student, wrongScorers) {
  const misses = ["CRANE", "SPEND", "DEEPS", "TOTAL", "WHISK", "GEESE"];
  const problems = ["CAT", "CR4NE"].map(student.findProblem);
  const rows = student.trickyPairs.filter(
    ({ guess, secret, marks }) =>
      /^[A-Z]{5} [A-Z]{5}$/.test(`${guess} ${secret}`) && marks === marksByRank(guess, secret),
  );
  return [
    () =>
      FIVE.every(
        ([g, s]) =>
          student.isCorrectGuess(g, s.toUpperCase()) === (g === s) &&
          student.isCorrectGuess(g.toUpperCase(), s.toLowerCase()) === (g === s),
      ),
    () =>
      FIVE.every(
        ([g, s]) => student.countGreens(g, s) === [...g].filter((it, i) => it === s[i]).length,
      ),
    () =>
      FIVE.every(
        ([g, s]) =>
          student.naiveMarks(g, s) ===
          g.replace(/./g, (it, i) => (it === s[i] ? "G" : s.includes(it) ? "Y" : "-")),
      ),
    () =>
      FIVE.every(([g, s]) =>
        same(
          student.claimGreens(g, s),
          [...g].map((it, i) => it === s[i]),
        ),
      ),
    () =>
      [...FIVE, ...pairs(2, "abc"), ["banana", "cabana"]].every(([g, s]) => {
        const hint = new student.Hint(g, s);
        const marks = marksByRank(g, s);
        const strings = [hint.correctlyPlaced, hint.incorrectlyPlaced, hint.notInPuzzle];
        return (
          same(strings, stringsFor(g, marks)) &&
          hint.marks() === marks &&
          hint.isWin() === (g === s)
        );
      }),
    () =>
      wrongScorers.every((marksOf) =>
        rows.some((row) => marksOf(row.guess, row.secret) !== row.marks),
      ),
    () => same(student.parseWords(" crane \r\n\ncat\nab1de\nSpeed\nplanet"), ["CRANE", "SPEED"]),
    () =>
      [0, 0.3, 0.34, 0.6, 0.7, 0.99].every(
        (roll) => student.pickSecret(["A", "B", "C"], () => roll) === "ABC"[Math.floor(roll * 3)],
      ),
    () => ["AAAAA", "ZZZZZ", "CRANE"].every((guess) => student.findProblem(guess) === ""),
    () =>
      ["", "ABCD", "ABCDEF", "@BCDE", "ABCD["].every((guess) => student.findProblem(guess)?.trim()),
    () => problems[0] !== problems[1],
    () => new student.Wordle(["CRANE", "SPEED"], () => 0.7).reveal() === "SPEED",
    () =>
      [
        [],
        ["crane"],
        [" speed "],
        ["x", "12345", "crane", "speed", "extra"],
        [...misses, "extra"],
        [...misses.slice(1), "cat", "speed"],
      ].every((lines) => playsWell(student, lines)),
  ];
}

/** Code that loops for ever, or eats memory, is stopped by counting its laps. */
export function keepsEveryPromise(text, wrongScorers) {
  try {
    return promises(load(guarded(text, 3e6)), wrongScorers).every((holds) => holds());
  } catch {
    return false;
  }
}

/** What `npm run play SECRET` goes through on these lines, in the words of a report. */
export function conversationOf(text, { command, typed }) {
  const student = load(text);
  const [rows, input] = [[], [...typed]];
  const done = new Error("no more lines");
  try {
    new student.WordleGame(new student.Wordle([command.split(" ").at(-1)], Math.random), {
      read() {
        if (input.length === 0) throw done;
        if (input[0] !== null) rows.push(`you type   ${JSON.stringify(input[0])}`);
        return input.shift();
      },
      say: (message) => rows.push(`it says    ${JSON.stringify(String(message))}`),
      show: (guess, hint) => rows.push(`it shows   ${guess} ${hint.marks?.() ?? "(with no Hint)"}`),
    }).play();
  } catch (error) {
    if (error !== done) throw error;
  }
  return rows.join("\n");
}
