// Names that mean nothing where they stand.

import type * as TypeScript from "typescript";
import { misspelt } from "../spelling";
import type { Node, Reading, Rule } from "./reading";

const UNKNOWN_NAME = [2304, 2552, 2580, 2584, 2591, 2662, 2663, 2693, 18004];

/** By the names, with a space between them. */
const FOREIGN = Object.entries({
  "True TRUE": "but TypeScript writes true in lower case",
  "False FALSE": "but TypeScript writes false in lower case",
  "None NULL Null nil": "but TypeScript's word for that is null",
  len: "which is Python's. Write word.length in place of len(word)",
  "strlen sizeof": "which is C's. Write word.length",
  "range enumerate zip": "which is Python's. Count with for (let i = 0; i < word.length; i++)",
  "print println printf System":
    "which belongs to another language. TypeScript prints with console.log",
  "input prompt readline readLine Scanner confirm":
    "which does not exist here. Input comes only through what your code is given: its parameters and its fields",
  "alert document window": "which exists only in a web browser",
  "setTimeout setInterval": "but the checks do not wait for anything",
  "This THIS": "but TypeScript writes this in lower case",
  self: "which is Python's. TypeScript's word is this",
  "str string": "but a value is turned into text with String(value)",
  "int Integer number":
    "but TypeScript rounds down with Math.floor(x), and reads text with Number(text)",
  "list ArrayList List boolean bool": "but an array starts as [], and grows with push",
  "dict HashMap": "but TypeScript has new Map() for that",
  StringBuilder: 'which is Java\'s. Start with "", and add to it with +=',
  "Character ord chr": 'which belongs to another language. Letters can be compared: letter >= "A"',
  "elif elseif": "but TypeScript writes else if",
  pass: "which is Python's. To do nothing, write nothing. To go on to the next lap, write continue",
  "floor ceil round min max abs": "which needs Math. in front of it",
  "toUpperCase toLowerCase trim push includes split charAt":
    "which comes after a value and a dot, as in word.trim()",
  length: "which needs to say of what, as in word.length",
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
  const shape = reading.file.statements
    .filter(ts.isInterfaceDeclaration)
    .find((it) => it.name.text === name);
  if (shape) {
    const parts = shape.members.map((it) => `${it.name?.getText()}: ...`).join(", ");
    return `uses ${name} as a value, but an interface only describes one. Such a value is written { ${parts} }.`;
  }
  const { parent } = node;
  if (ts.isLabeledStatement(parent.parent?.parent ?? node))
    return "gives a type with no let or const in front, so it declares nothing.";
  const members = membersAround(node, reading);
  if (
    members.includes(name) ||
    reading.changes(ts.findAncestor(node, ts.isClassLike) ?? node, `this.${name}`)
  )
    return `uses ${name}, which belongs to the object. Write this.${name}.`;

  const owner = ts.findAncestor(
    node,
    (it) => ts.isSourceFile(it.parent) || ts.isClassLike(it.parent),
  );
  const inner = owner && declarationsOf(name, owner, reading)[0];
  if (inner) {
    return `uses ${name} outside the block that declares it on line ${reading.lineOf(inner)}. A variable ends at the } of its block, so declare it further out.`;
  }
  const nested = reading
    .within(reading.file)
    .find((it) => ts.isFunctionDeclaration(it) && it.name?.text === name);
  const host = nested && ts.findAncestor(nested.parent, ts.isFunctionLike);
  if (host) {
    return `uses ${name}, but line ${reading.lineOf(nested)} declares it inside ${host.name?.getText() ?? "the constructor"}, where no other code can reach it. Move it outside.`;
  }
  const foreign = FOREIGN.find(([names]) => names.split(" ").includes(name));
  if (foreign) return `uses ${name}, ${foreign[1]}.`;

  const holder = reading.fieldThatHas(name, node);
  if (holder) return `uses ${name}, which is not declared. Did you mean this.${holder}.${name}?`;
  const inScope = checker.getSymbolsInScope(node, ts.SymbolFlags.Value).map((it) => it.name);
  const near = misspelt(name, inScope) ?? misspelt(name, members)?.replace(/^/, "this.");
  if (near) return `uses ${name}, which is not declared. Did you mean ${near}?`;
  if ((reading.uses(parent, "=") && parent.left === node) || isLoopVariable(node, reading))
    return `sets ${name}, which is not declared. The first time, put let in front of it.`;
  if (
    /^[A-Z]+$/.test(name) &&
    !ts.isCallExpression(parent) &&
    !(reading.uses(parent, "<", "<=") && reading.kindOf(parent.left) === "number")
  )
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

export const NAME_SLIPS = [unknownName];
