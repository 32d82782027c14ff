import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

// Each part may import those on earlier lines, and its own files.
const LAYERS = [
  /^grader\/(errors|result|probe|stdin|time-limit)$/,
  /^grader\/files$/,
  /^grader\/(settings|records|read-result|choose-file)$/,
  /^grader\/find$/,
  /^grader\/sandbox\//,
  /^grader\/engine\//,
  /^grader\/grade$/,
  /^grader\/(report|github|course)\//,
  /^tests\//,
  /^starter\//,
  /^solution\//,
  /^grader\/hidden\//,
  /^grader\/release\/starter$/,
  /^grader\/(plans$|demo\/)/,
  /^grader\/release\//,
  /^grader\/commands\//,
  /^grader\/(\w+-)?cli$/,
];
const layerOf = (path) => LAYERS.findIndex((layer) => layer.test(path));

const imports = ["grader", "tests", "starter", "solution"]
  .flatMap((top) =>
    readdirSync(top, { recursive: true }).map((name) => `${top}/${name.replaceAll("\\", "/")}`),
  )
  .filter((path) => /\.m?ts$/.test(path) && !path.startsWith("grader/test/"))
  .flatMap((path) =>
    [...readFileSync(path, "utf8").matchAll(/(?:from |import\()"(\.[^"]*)"/g)].map(
      ([, target]) => ({
        from: path.replace(/\.m?ts$/, ""),
        to: posix.join(posix.dirname(path), target),
      }),
    ),
  )
  // The student's file imports nothing, and the probes take its types.
  .filter(({ to }) => to !== "starter/Wordle");

test("imports run one way", () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter(({ from, to }) => layerOf(to) < 0 || layerOf(to) > layerOf(from))).toEqual(
    [],
  );
});

test("reports, GitHub and the course do not know of each other", () => {
  const partOf = (path) => /^grader\/(report|github|course)\//.exec(path)?.[1];
  expect(
    imports.filter(({ from, to }) => partOf(from) && partOf(to) && partOf(from) !== partOf(to)),
  ).toEqual([]);
});

test("only the builder of the key imports a scorer", () => {
  const users = imports.filter(
    ({ from, to }) => /^(tests|grader\/hidden)\//.test(from) && /^solution|mistakes$/.test(to),
  );
  expect([...new Set(users.map(({ from }) => from))]).toEqual(["grader/hidden/build-key"]);
});
