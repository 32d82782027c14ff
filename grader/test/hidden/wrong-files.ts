// Wrong submissions in bulk: the catalogue, further scorers, and mutants of the right file.

import { readFileSync } from "node:fs";
import ts from "typescript";
import { MISTAKES } from "../../hidden/mistakes";
import { HELPERS, WRONG_SCORERS } from "../fixtures/wordle/wrong-scorers";
import { finished, withConstructor, withScorer } from "../wordle/submissions";
import { stringsFor } from "./oracle";

const CATALOGUE = readFileSync("grader/hidden/mistakes.ts", "utf8").replace(
  /^(import .*|export )/gm,
  "",
);

export const withMistake = (id) =>
  withConstructor(`
    const given = MISTAKES.find((it) => it.id === "${id}").score(guess, secretWord, stringsFor(guess, rightMarks(guess, secretWord)));
    [this.correctlyPlaced, this.incorrectlyPlaced, this.notInPuzzle] = typeof given === "string" ? stringsFor(guess, given) : given;
  `) + `${CATALOGUE}\nconst stringsFor = ${stringsFor};`;

export const withWrongScorer = (name) => withScorer(WRONG_SCORERS[name]) + HELPERS;

export const CATALOGUED = MISTAKES.map(({ id }) => ({ name: id, text: withMistake(id) }));
export const FURTHER = Object.keys(WRONG_SCORERS).map((name) => ({
  name,
  text: withWrongScorer(name),
}));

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

/** In the Hint constructor or in claimGreens. */
const isInScorer = (node) =>
  ts.findAncestor(node, (it) =>
    ts.isConstructorDeclaration(it)
      ? it.parent.name.text === "Hint"
      : ts.isFunctionDeclaration(it) && it.name.text === "claimGreens",
  ) !== undefined;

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
      if (isUnknownName || (replacement === "0" && ts.isPostfixUnaryExpression(node.parent)))
        continue;
      const name = `line ${line}: ${old.split("\n")[0].slice(0, 30)} becomes ${replacement}`;
      found.push({
        name,
        isInScorer: isInScorer(node),
        owner: ts.findAncestor(node, ts.isFunctionDeclaration)?.name.text,
        text: text.slice(0, start) + replacement + text.slice(node.end),
      });
    }
    ts.forEachChild(node, visit);
  }
  visit(file);
  return found;
}

export const MUTANTS = mutants(finished());
export const HINT_MUTANTS = MUTANTS.filter((it) => it.isInScorer);
