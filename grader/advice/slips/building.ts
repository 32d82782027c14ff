// A string, a count or a list that is built lap by lap, and comes out wrong.

import type { Node, Rule } from "./reading";

/** `text = "a"` for `text += "a"`, or a count that starts again on every lap. */
const forgetsEarlierLaps: Rule = (node, reading) => {
  const { ts } = reading;
  if (!reading.uses(node, "=") || !ts.isIdentifier(node.left)) return;
  const loop = reading.loopAround(node);
  const declared = reading.declarationOf(node.left);
  if (!loop || !declared || !ts.isVariableDeclaration(declared) || declared.pos > loop.pos) return;
  const name = node.left.text;
  const isAddedTo = (it: Node): boolean =>
    reading.targetOf(it)?.getText() === name && !reading.uses(it, "=");
  const isReset = /^(0|""|'')$/.test(node.right.getText()) && node.parent.parent.parent === loop;
  const isReadLater = reading
    .within(loop.parent)
    .some((it) => it.pos >= loop.end && it.getText() === name);
  if (isReset && isReadLater && reading.within(loop).some(isAddedTo))
    return `starts ${name} again on every lap, which throws away what earlier laps added.`;
  const first = declared.initializer?.getText() ?? "";
  if (!/^(""|'')$/.test(first) && !(first === "0" && node.right.getText() === "1")) return;
  // A message, or none, is no piece of a longer text.
  if (/^["'`](.{2,})?["'`]$/s.test(node.right.getText())) return;
  // Nor is what a call has built.
  if (ts.isCallExpression(node.right) && reading.methodOf(node.right) !== "charAt") return;
  // A variable that the loop reads, or is left at once with, is meant to hold one lap's value.
  const isRead = (it: Node): boolean =>
    ts.isIdentifier(it) && it.text === name && reading.targetOf(it.parent) !== it;
  const leaves = reading
    .within(node.parent.parent)
    .some((it) => ts.isBreakStatement(it) || ts.isReturnStatement(it));
  return (
    !reading.within(loop).some(isRead) &&
    !leaves &&
    `sets ${name} with =, which throws away what earlier laps put there. To add to it, use +=.`
  );
};

/** `if (...) found = true; else found = false;` */
const keepsTheLastLap: Rule = (node, reading) => {
  const { ts } = reading;
  const loop = ts.isIfStatement(node) && reading.loopAround(node);
  if (!loop || !node.elseStatement || !reading.statementsOf(loop.statement).includes(node)) return;
  const [ifSo, ifNot] = [node.thenStatement, node.elseStatement].map((branch) =>
    reading.within(branch).flatMap((it) => (reading.uses(it, "=") ? [it.left] : [])),
  );
  const name = ifNot.find((it) => ifSo.some((other) => other.getText() === it.getText()));
  const declared = name && ts.isIdentifier(name) && reading.declarationOf(name);
  if (!declared || declared.pos > loop.pos) return;
  const endsOrReads = (it: Node): boolean =>
    ts.isBreakStatement(it) ||
    ts.isReturnStatement(it) ||
    (it.getText() === name.getText() && reading.targetOf(it.parent) !== it);
  return (
    !reading.within(loop).some(endsOrReads) &&
    `sets ${reading.quote(name)} in both its branches, on every lap. So only the last lap counts, whatever the others found.`
  );
};

const miscounts: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isExpressionStatement(node) || !/^(\w+)(\+\+| \+= 1| = \1 \+ 1);?$/.test(node.getText()))
    return;
  const count = reading.targetOf(node.expression);
  const declared = count && reading.declarationOf(count);
  const loop = reading.loopAround(node);
  if (
    !declared ||
    !ts.isVariableDeclaration(declared) ||
    loop?.parent !== declared.parent.parent.parent
  )
    return;
  const name = reading.quote(count);
  if (
    !reading
      .within(loop.parent)
      .some((it) => ts.isReturnStatement(it) && it.expression?.getText() === name)
  )
    return;
  if (declared.initializer?.getText() === "1")
    return `adds to ${name}, which line ${reading.lineOf(declared)} starts at 1, before anything is counted.`;
  const next = reading.neighbour(node, 1);
  return (
    next !== undefined &&
    (ts.isBreakStatement(next) || ts.isReturnStatement(next)) &&
    `adds 1 to ${name}, and line ${reading.lineOf(next)} then leaves the loop. So it adds only once.`
  );
};

const addsAtTheFront: Rule = (node, reading) => {
  const { ts } = reading;
  if (
    !reading.uses(node, "=") ||
    !reading.uses(node.right, "+") ||
    reading.kindOf(node.left) !== "string"
  )
    return;
  const loop = reading.loopAround(node);
  const goesDown = loop && ts.isForStatement(loop) && loop.incrementor?.getText().includes("-");
  return (
    loop !== undefined &&
    !goesDown &&
    node.right.right.getText() === node.left.getText() &&
    `adds at the front of ${reading.quote(node.left)}, so what comes later stands earlier. += adds at the end.`
  );
};

const branchDoesNotAdd: Rule = (node, reading) => {
  const { ts } = reading;
  const branch = node.parent;
  if (!ts.isBlock(branch) || branch.statements.length !== 1 || !ts.isIfStatement(branch.parent))
    return;
  if (/^console\.log\(["'`][^"'`]*["'`]\);?$/.test(node.getText()))
    return "only prints its text, and its block does nothing else. console.log neither keeps a value nor gives one back.";
  const loop = reading.loopAround(node);
  const adding =
    loop &&
    reading.within(loop).find((it) => reading.uses(it, "+=") && ts.isStringLiteral(it.right));
  return (
    adding !== undefined &&
    ts.isReturnStatement(node) &&
    /^return ["'].["']/.test(node.getText()) &&
    `returns one character, which ends the whole function. Line ${reading.lineOf(adding)} adds its own, and goes on.`
  );
};

const wrapsAList: Rule = (node, reading) =>
  reading.ts.isArrayLiteralExpression(node) &&
  reading.ts.isReturnStatement(node.parent) &&
  node.elements.length === 1 &&
  reading.ts.isIdentifier(node.elements[0]) &&
  reading.kindOf(node.elements[0]) === "array" &&
  `puts the array ${reading.quote(node.elements[0])} inside another. Leave out the [ ].`;

export const BUILDING_SLIPS = [
  forgetsEarlierLaps,
  keepsTheLastLap,
  miscounts,
  addsAtTheFront,
  branchDoesNotAdd,
  wrapsAList,
];
