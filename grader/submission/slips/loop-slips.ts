// Loops that go round too often, too seldom, or to no effect.

import type { Node, Rule } from "./reading";

const loopsOverKeys: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isForInStatement(node) || !reading.isList(node.expression)) return;
  const declared =
    ts.isVariableDeclarationList(node.initializer) && node.initializer.declarations[0];
  if (!declared) return;
  const isOnlyAnIndex = reading
    .within(node.statement)
    .filter((it) => ts.isIdentifier(it) && reading.declarationOf(it) === declared)
    .every((it) => ts.isElementAccessExpression(it.parent) && it.parent.argumentExpression === it);
  return (
    !isOnlyAnIndex &&
    `has for...in, so ${reading.quote(declared.name)} is "0", "1" and so on: the places, as text. For the items themselves, write of in place of in.`
  );
};

const leavesOnTheFirstLap: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isReturnStatement(node) && !ts.isBreakStatement(node)) return;
  const loop = ts.findAncestor(
    node,
    (it) => ts.isIterationStatement(it, false) || ts.isFunctionLike(it),
  );
  const word = ts.isReturnStatement(node) ? "return" : "break";
  if (
    loop &&
    reading.methodOf(loop.parent) === "forEach" &&
    ts.isReturnStatement(node) &&
    node.expression
  )
    return "has return inside forEach. That leaves only the small function, and its value is dropped. Use a for loop.";
  if (!loop || !ts.isIterationStatement(loop, false) || reading.wayOutOf(loop.statement) !== node)
    return;
  const skips = reading.within(loop).some((it) => ts.isContinueStatement(it));
  return (
    !skips &&
    `has a ${word} inside the loop of line ${reading.lineOf(loop)}, and every way through that loop leaves it. So it never goes round a second time.`
  );
};

/** `marks = "G"` for `marks += "G"`, or a count that starts again on every lap. */
const forgetsEarlierLaps: Rule = (node, reading) => {
  const { ts } = reading;
  if (!reading.uses(node, "=") || !ts.isIdentifier(node.left)) return;
  const loop = ts.findAncestor(node, (it) => ts.isIterationStatement(it, false));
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
  if (declared.initializer?.getText().replace(/'/g, '"') !== '""') return;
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

const miscounts: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isExpressionStatement(node) || !/^(\w+)(\+\+| \+= 1| = \1 \+ 1);?$/.test(node.getText()))
    return;
  const count = reading.targetOf(node.expression);
  const declared = count && reading.declarationOf(count);
  const loop = ts.findAncestor(node, (it) => ts.isIterationStatement(it, false));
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

const waitsForNoChange: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isWhileStatement(node) || !reading.uses(node.expression, "<", "<=", ">", ">=")) return;
  const { left, right } = node.expression;
  const declared = ts.isIdentifier(left) ? reading.declarationOf(left) : undefined;
  const owner = declared && ts.findAncestor(declared, ts.isFunctionLike);
  if (!owner || reading.changes(node, left.getText()) || reading.changes(node, right.getText()))
    return;
  const isChangedByAHelper = reading
    .within(owner)
    .slice(1)
    .some((it) => ts.isFunctionLike(it) && reading.changes(it, left.getText()));
  return (
    !isChangedByAHelper &&
    `goes round while ${reading.quote(node.expression)}, but nothing in the loop changes ${reading.quote(left)}.`
  );
};

export const LOOP_SLIPS = [
  loopsOverKeys,
  leavesOnTheFirstLap,
  forgetsEarlierLaps,
  miscounts,
  waitsForNoChange,
];
