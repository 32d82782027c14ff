// Names that mean nothing where they stand, or not what their writer meant.

import type * as TypeScript from "typescript";
import { misspelt } from "../spelling";
import type { Node, Reading, Rule } from "./reading";

const UNKNOWN_NAME = [2304, 2552, 2580, 2584, 2591, 2662, 2663, 2693, 18004];
const USED_TOO_EARLY = [2448, 2449];
const NEVER_GIVEN_A_VALUE = [2454, 2565];

/** By the names, with a space between them. */
const FOREIGN = Object.entries({
  "True TRUE": "but TypeScript writes true in lower case",
  "False FALSE": "but TypeScript writes false in lower case",
  "None NULL Null nil": "but TypeScript's word for that is null",
  len: "which is Python's. Write word.length in place of len(word)",
  "range enumerate zip": "which is Python's. Count with for (let i = 0; i < word.length; i++)",
  "print println printf System":
    "which belongs to another language. TypeScript prints with console.log",
  "input prompt readline readLine Scanner confirm":
    "which does not exist here. Input comes only through what your code is given: its parameters and its fields",
  "alert document window": "which exists only in a web browser",
  "setTimeout setInterval": "but the checks do not wait for anything",
  self: "which is Python's. TypeScript's word is this",
  "str string": "but a value is turned into text with String(value)",
  "int Integer number":
    "but TypeScript rounds down with Math.floor(x), and reads text with Number(text)",
  "list ArrayList List boolean bool": "but an array starts as [], and grows with push",
  "dict HashMap": "but TypeScript has new Map() for that",
  StringBuilder: 'which is Java\'s. Start with "", and add to it with +=',
  "Character ord chr": 'which belongs to another language. Letters can be compared: letter >= "A"',
  "elif elseif": "but TypeScript writes else if",
  pass: "which is Python's. An empty block needs nothing in it",
  "floor ceil round min max abs": "which needs Math. in front of it",
  "toUpperCase toLowerCase trim length": "which comes after a value and a dot, not before it",
});

const unknownName: Rule = (node, reading) => {
  const { ts, checker, placeholder } = reading;
  if (!ts.isIdentifier(node) || !reading.hasError(node, ...UNKNOWN_NAME)) return;
  if (ts.findAncestor(node, ts.isTypeNode)) return;
  const name = reading.quote(node);
  if (/^_{3,}$/.test(name)) return "still has a blank from a hint. It is yours to fill in.";
  if (name === placeholder) {
    return `uses ${name}, but the line that declares ${name} is gone. Put it back near the top: export const ${name} = "<${name}>" as never;`;
  }
  const members = membersAround(node, reading);
  if (members.includes(name))
    return `uses ${name}, which belongs to the object. Write this.${name}.`;

  const owner = ts.findAncestor(
    node,
    (it) => ts.isSourceFile(it.parent) || ts.isClassLike(it.parent),
  );
  const inner = owner && declarationsOf(name, owner, reading)[0];
  if (inner) {
    return `uses ${name} outside the block that declares it on line ${reading.lineOf(inner)}. A variable ends at the } of its block, so declare it further out.`;
  }
  const foreign = FOREIGN.find(([names]) => names.split(" ").includes(name));
  if (foreign) return `uses ${name}, ${foreign[1]}.`;

  const inScope = checker.getSymbolsInScope(node, ts.SymbolFlags.Value).map((it) => it.name);
  const near = misspelt(name, inScope) ?? misspelt(name, members)?.replace(/^/, "this.");
  if (near) return `uses ${name}, which is not declared. Did you mean ${near}?`;
  const { parent } = node;
  if ((reading.uses(parent, "=") && parent.left === node) || isLoopVariable(node, reading))
    return `sets ${name}, which is not declared. The first time, put let in front of it.`;
  if (/^[A-Z]+$/.test(name) && !ts.isCallExpression(parent) && !reading.uses(parent, "<", "<="))
    return `uses ${name}, which is not declared. If it is text, it needs quotes: "${name}".`;

  const given = ts
    .findAncestor(node, ts.isFunctionLike)
    ?.parameters.map((it) => reading.quote(it.name));
  const offer = given?.length ? ` The parameters here are: ${given.join(", ")}.` : "";
  const isCalled = ts.isCallExpression(parent) && parent.expression === node;
  if (isCalled) return `calls ${name}, but no function of that name is declared here.`;
  return `uses ${name}, which is not declared here.${offer}`;
};

function isLoopVariable({ parent, pos }: Node, { ts }: Reading): boolean {
  return (
    (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) && parent.initializer.pos === pos
  );
}

function membersAround(node: Node, { ts, checker }: Reading): string[] {
  const owner = ts.findAncestor(node, ts.isClassDeclaration);
  return owner
    ? checker
        .getTypeAtLocation(owner)
        .getProperties()
        .map(({ name }) => name)
    : [];
}

function declarationsOf(
  name: string,
  scope: Node,
  reading: Reading,
): TypeScript.VariableDeclaration[] {
  return reading
    .within(scope)
    .filter(reading.ts.isVariableDeclaration)
    .filter((it) => it.name.getText() === name);
}

const usedBeforeItsTime: Rule = (node, reading) => {
  const isEarly = reading.hasError(node, ...USED_TOO_EARLY);
  const declared = isEarly && reading.declarationOf(node);
  if (declared && reading.lineOf(declared) === reading.lineOf(node))
    return `declares a new ${reading.quote(node)} from itself. To change the one that exists, leave out the let or const.`;
  if (declared)
    return `uses ${reading.quote(node)} before line ${reading.lineOf(declared)} declares it.`;
  return (
    reading.hasError(node, ...NEVER_GIVEN_A_VALUE) &&
    `uses ${reading.quote(node)}, which may have no value yet. Until it gets a first one, such as 0, "" or [], it is undefined.`
  );
};

/** `let greens;` has no type for the checker to complain of. */
const addsToNothing: Rule = (node, reading) => {
  const target = reading.uses(node, "=") ? undefined : reading.targetOf(node);
  const declared = target && reading.declarationOf(target);
  if (!declared || !reading.ts.isVariableDeclaration(declared) || declared.initializer) return;
  if (declared.type || !reading.ts.isVariableStatement(declared.parent.parent)) return;
  const name = reading.quote(target);
  const isSet = (it: Node): boolean => reading.uses(it, "=") && it.left.getText() === name;
  return (
    !reading.within(declared.parent.parent.parent).some(isSet) &&
    `adds to ${name}, which line ${reading.lineOf(declared)} gives no first value. So it starts as undefined, not as 0 or "".`
  );
};

const hidesAnother: Rule = (node, reading) => {
  const { ts, checker } = reading;
  if (!ts.isVariableDeclaration(node) || !ts.isIdentifier(node.name)) return;
  const { text: name } = node.name;
  const block = node.parent.parent.parent;
  if (!ts.isVariableStatement(node.parent.parent) || !ts.isBlock(block)) return;
  if (ts.isFunctionLike(block.parent)) return;
  const outer = checker.resolveName(
    name,
    block.parent,
    ts.SymbolFlags.Variable,
    true,
  )?.valueDeclaration;
  const functionOf = (it: Node): Node | undefined => ts.findAncestor(it, ts.isFunctionLike);
  if (!outer || outer === node || outer.pos > node.pos || functionOf(outer) !== functionOf(node))
    return;
  return `declares a second ${name}, which ends at the } of its block. The ${name} of line ${reading.lineOf(outer)} does not change. To change it, leave out the let or const.`;
};

const keptInALocal: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isVariableDeclaration(node)) return;
  const maker = ts.findAncestor(node, ts.isConstructorDeclaration);
  const name = reading.quote(node.name);
  const field = maker?.parent.members.find((it) => it.name?.getText() === name);
  return (
    field !== undefined &&
    ts.isPropertyDeclaration(field) &&
    !reading.changes(field.parent, `this.${name}`) &&
    `declares a local variable ${name}, which is gone when the constructor ends. Nothing sets the field, this.${name}.`
  );
};

const nameInQuotes: Rule = (node, reading) => {
  const { ts, checker } = reading;
  if (!ts.isStringLiteralLike(node)) return;
  const isVariable = (name = ""): boolean =>
    checker.resolveName(name, node, ts.SymbolFlags.Variable, true) !== undefined;
  const { text, parent } = node;
  if (/\$\{.+\}/.test(text) && ts.isStringLiteral(node))
    return "has ${...} between plain quotes, where it is only text. It is filled in between backticks: `like ${this}`.";
  const braced = /\{(\w+)\}|\$\((\w+)\)/.exec(text);
  const meant = braced?.[1] ?? braced?.[2];
  if (braced && isVariable(meant))
    return `has ${braced[0]} in its text, which is not filled in. Write \${${meant}}, between backticks.`;
  const name = /^([a-z]\w+)(\[\w+\])?$/.exec(text)?.[1];
  const isValue = ts.isReturnStatement(parent) || reading.uses(parent, "==", "===", "+=", "=");
  const isPointless =
    ts.isReturnStatement(parent) || (ts.isBinaryExpression(parent) && parent.left === node);
  if (name && (isPointless || text.endsWith("]")) && isValue && isVariable(name))
    return `has "${text}" in quotes, which makes it text. For the value of the variable, leave the quotes out.`;
  if (/^(true|false|null)$/.test(text) && (isValue || reading.methodOf(parent) === "push"))
    return `has "${text}" in quotes, which makes it text. The value ${text} has no quotes.`;
  return (
    /^(\/n|\\n)$/.test(text) && `has ${reading.quote(node)}, but a line break is written "\\n".`
  );
};

export const NAME_SLIPS = [
  unknownName,
  usedBeforeItsTime,
  addsToNothing,
  hidesAnother,
  keptInALocal,
  nameInQuotes,
];
