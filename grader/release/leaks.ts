// Looks through a release for what students must not get. Each finding is one sentence.

import { posix } from "node:path";
import { runInNewContext } from "node:vm";
import { Hint } from "../../solution/Wordle";
import type { Plan } from "../engine/points";
import { compile } from "../submission/compile";
import type { Files } from "./contents";
import { answerLines, makeStarter } from "./make-starter";

/** A shorter line, or the head of a loop, is anybody's. */
const TELLING_LENGTH = 22;

const squeezed = (text: string): string => text.replace(/\s+/g, "");

function textsOf(files: Files): [string, string][] {
  return [...files].filter((file): file is [string, string] => typeof file[1] === "string");
}

/** Lines of the solution's answers. */
export function leakedAnswers(files: Files): string[] {
  const starter = squeezed(makeStarter());
  const telling = answerLines().filter((line) => {
    const code = squeezed(line);
    return code.length >= TELLING_LENGTH && !code.startsWith("for(") && !starter.includes(code);
  });
  return textsOf(files).flatMap(([path, text]) => {
    const all = squeezed(text);
    const line = telling.find((each) => all.includes(squeezed(each)));
    return line ? [`${path} has a line of the solution: ${line.trim()}`] : [];
  });
}

export function leakedChecks(template: Files, plan: Plan): string[] {
  const hidden = plan.stages.flatMap(({ checks }) =>
    checks.filter((it) => it.hidden).map((it) => it.check.id),
  );
  return textsOf(template).flatMap(([path, text]) => {
    const id = hidden.find((each) => text.includes(`"${each}"`));
    return id ? [`${path} has the hidden check ${id}`] : [];
  });
}

/** A file that was left out would break the release, and one that is wanted may be a secret. */
export function strayImports(files: Files): string[] {
  return textsOf(files)
    .filter(([path]) => /\.(m?ts|js)$/.test(path))
    .flatMap(([path, text]) =>
      [...text.matchAll(/(?:from |import\(|= require\()"(\.[^"]*?)(?:\.mjs)?"/g)]
        .map(([, target]) => posix.join(posix.dirname(path), target))
        .filter((target) => ![".ts", ".mts", ".js"].some((ending) => files.has(target + ending)))
        .map((target) => `${path} imports ${target}, which must stay in the kit`),
    );
}

// The naive rule, which students are given, fails on these.
const PAIRS = ["EERIE/THEME", "ERROR/CARRY", "LLAMA/SKILL", "ABOUT/AGAIN", "LEAST/TALES"].map(
  (it) => it.split("/"),
);

/** Tries every top-level function and class as a scorer, however it is written. */
export function workingScorers(files: Files): string[] {
  const right = PAIRS.map(([guess, secret]) => new Hint(guess, secret));
  const marks = right.flatMap((hint) => [...hint.marks()]);

  function isRight(answers: unknown[]): boolean {
    const texts = answers.map((answer) => JSON.stringify(answer) ?? "");
    if (
      right.every(
        (hint, i) => texts[i].includes(hint.incorrectlyPlaced) || texts[i].includes(hint.marks()),
      )
    )
      return true;
    // Marks under other names: "green", 2, ...
    const tiles = answers.flatMap((answer) =>
      typeof answer === "string" || Array.isArray(answer) ? [...answer] : [],
    );
    const named = tiles.map((tile) => JSON.stringify(tile));
    return (
      named.length === marks.length &&
      marks.every((mark, i) => marks.indexOf(mark) === named.indexOf(named[i]))
    );
  }

  return textsOf(files)
    .filter(([path]) => /^(tests|starter|grader\/hidden)\/.*\.[tj]s$/.test(path))
    .flatMap(([path, text]) =>
      answersOfEach(text)
        .filter(({ answers }) => isRight(answers))
        .slice(0, 1)
        .map(({ name }) => `${name} in ${path} is a right scorer`),
    );
}

function answersOfEach(text: string): { name: string; answers: unknown[] }[] {
  const program = compile(text);
  if (!("code" in program)) return [];
  // Stands for every import: it can be called, and has every property.
  const anything: unknown = new Proxy(function () {}, {
    get: (_, key) =>
      key === Symbol.toPrimitive
        ? () => ""
        : key === Symbol.iterator
          ? [][Symbol.iterator].bind([])
          : anything,
    apply: () => anything,
  });
  const names = program.declared.filter((name) => /^\w+$/.test(name));
  const script = `
    try { ${program.code}
      ;${names.map((name) => `found.push(["${name}", typeof ${name} === "undefined" ? exports.${name} : ${name}]);`).join("")}
    } catch {}
    const ways = [(f, g, s) => f(g, s), (f, g, s) => f(s, g), (f, g, s) => f(g + "/" + s), (f, g, s) => new f(g, s)];
    // An async function would fail later, outside the try.
    JSON.stringify(found.filter(([, f]) => !String(f).startsWith("async")).flatMap(([name, f]) => ways.flatMap((way) => {
      try { return [{ name, answers: JSON.parse(JSON.stringify(pairs.map(([g, s]) => way(f, g, s)))) }]; } catch { return []; }
    })));`;
  const globals = {
    exports: {},
    require: () => anything,
    __dirname: "",
    __longLoop: () => 0,
    found: [],
    pairs: PAIRS,
  };
  return JSON.parse(runInNewContext(script, globals, { timeout: 10_000 }));
}
