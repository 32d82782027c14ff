import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { MISTAKES } from "../../hidden/mistakes";
import { keepsEveryPromise, marksByRank, stringsFor } from "./oracle";
import { finished, gradeText } from "../wordle/submissions";

const SWAPS = {
  "===": ["!=="],
  "!==": ["==="],
  "<": ["<=", ">"],
  ">": [">=", "<"],
  "&&": ["||"],
  "||": ["&&"],
  "+=": ["="],
  "*": ["+"],
  true: ["false"],
  false: ["true"],
  "break;": ["continue;"],
  "continue;": ["break;"],
  "return;": ["continue;"],
  i: ["j", "0"],
  j: ["i"],
  guess: ["secret", "secretWord"],
  secret: ["guess"],
  secretWord: ["guess"],
  floor: ["ceil", "round"],
  toUpperCase: ["toLowerCase", "toString"],
  trim: ["toString", "trimEnd"],
  includes: ["startsWith"],
};

function mutants(text) {
  const file = ts.createSourceFile("Wordle.ts", text, ts.ScriptTarget.ES2022, true);
  const found = [];
  function visit(node) {
    const [start, old] = [node.getStart(), node.getText()];
    const isDeclared = node.parent?.name === node && !ts.isPropertyAccessExpression(node.parent);
    const replacements = Object.hasOwn(SWAPS, old) && !isDeclared ? [...SWAPS[old]] : [];
    if (ts.isNumericLiteral(node)) replacements.push(`${Number(old) + 1}`, `(${Number(old) - 1})`);
    if (ts.isStringLiteral(node) && old !== '"<TODO>"') replacements.push(node.text ? '""' : '"?"');
    if (ts.isTemplateExpression(node)) replacements.push('"Hello."');
    if (ts.isPrefixUnaryExpression(node)) replacements.push(node.operand.getText());
    if (ts.isStatement(node) && ts.isBlock(node.parent) && !ts.isVariableStatement(node))
      replacements.push(";");

    const line = file.getLineAndCharacterOfPosition(start).line + 1;
    const scope = ts.findAncestor(
      node,
      (it) =>
        ts.isForStatement(it) &&
        it.getText().includes("let j") &&
        it.initializer.getText().includes("j"),
    );
    const owner =
      ts.findAncestor(node, ts.isFunctionLike)?.parameters.map((it) => it.name.getText()) ?? [];
    for (const replacement of replacements) {
      const isUnknownName =
        replacement === "j"
          ? !scope
          : /^(guess|secret\w*)$/.test(replacement) && !owner.includes(replacement);
      if (isUnknownName) continue;
      const name = `line ${line}: ${old.split("\n")[0].slice(0, 30)} becomes ${replacement}`;
      found.push({ name, text: text.slice(0, start) + replacement + text.slice(node.end) });
    }
    ts.forEachChild(node, visit);
  }
  visit(file);
  return found;
}

const wrongScorers = MISTAKES.filter(
  ({ id, aboutCase }) => !aboutCase && !/^greys-|^surplus-/.test(id),
).map(({ score }) => (guess, secret) => {
  const given = score(guess, secret, stringsFor(guess, marksByRank(guess, secret)));
  return typeof given === "string"
    ? given
    : given[0].replace(/./g, (green, i) => (green !== "-" ? "G" : given[1][i] !== "-" ? "Y" : "-"));
});

const all = mutants(finished());
const chosen = process.env.ALL_MUTANTS
  ? all
  : fc.sample(fc.constantFrom(...all), { seed: 1, numRuns: 15 });

test("there are at least 100 mutants, and the oracle accepts the solution itself", () => {
  expect(all.length).toBeGreaterThanOrEqual(100);
  expect(keepsEveryPromise(finished(), wrongScorers)).toBe(true);
});

test.each(chosen)("full marks only if every promise is kept: $name", async ({ text }) => {
  const result = await gradeText(text);
  expect(result.status).toBe("graded");
  expect(result.score === 100).toBe(keepsEveryPromise(text, wrongScorers));
});
