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
  if (loop && reading.methodOf(loop.parent) === "forEach" && ts.isReturnStatement(node)) {
    if (node.expression)
      return "has return inside forEach. That leaves only the small function, and its value is dropped. Use a for loop.";
    return (
      /= true;?$/.test(reading.neighbour(node, -1)?.getText() ?? "") &&
      "has return inside forEach, which ends only this lap. To stop a search, use a for loop and break."
    );
  }
  if (!loop || !ts.isIterationStatement(loop, false) || reading.wayOutOf(loop.statement) !== node)
    return;
  const skips = reading.within(loop).some((it) => ts.isContinueStatement(it));
  return (
    !skips &&
    `has a ${word} inside the loop of line ${reading.lineOf(loop)}, and every way through that loop leaves it. So it never goes round a second time.`
  );
};

const waitsForNoChange: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isWhileStatement(node) || !reading.uses(node.expression, "<", "<=", ">", ">=")) return;
  if (ts.isEmptyStatement(node.statement)) return;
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

const changesItsOwnList: Rule = (node, reading) => {
  const { ts } = reading;
  const method = reading.methodOf(node) ?? "";
  const loop = /^(push|splice|shift)$/.test(method) && reading.loopAround(node);
  if (!loop || !ts.isCallExpression(node)) return;
  const list = reading.quote(node.expression.getChildAt(0));
  const end = ts.isForStatement(loop)
    ? loop.condition
    : ts.isWhileStatement(loop) && loop.expression;
  const counter =
    end && reading.uses(end, "<") && end.right.getText() === `${list}.length` && end.left.getText();
  const goesOverIt = ts.isForOfStatement(loop)
    ? loop.expression.getText() === list
    : counter && reading.changes(loop, counter);
  if (!goesOverIt) return;
  const where = `${list} while the loop of line ${reading.lineOf(loop)} goes over it`;
  if (method === "push") return `adds to ${where}. Are those meant to be one list?`;
  // A loop that steps back, leaves, or steps only in its other branch skips nothing.
  const branch = node.parent.parent;
  const steps = ts.isWhileStatement(loop)
    ? reading.statementsOf(loop.statement).some((it) => it.getText().startsWith(`${counter}+`))
    : true;
  return (
    steps &&
    node.arguments.length < 3 &&
    !/--|-=|break|return|continue/.test(branch.getText()) &&
    `removes from ${where}. The next item moves up into that place, and is skipped.`
  );
};

/** For a while that goes along a list: not every lap of another loop need take a step. */
const missesItsStep: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isWhileStatement(node) || !reading.uses(node.expression, "<", "<=")) return;
  const [counter, end] = [node.expression.left.getText(), node.expression.right.getText()];
  const inside = reading.within(node.statement);
  const [step, ...others] = inside.filter((it) => reading.targetOf(it)?.getText() === counter);
  const isIndex = [`[${counter}]`, `charAt(${counter})`].some((it) => node.getText().includes(it));
  const shortens = inside.some((it) => /^(splice|shift|pop)$/.test(reading.methodOf(it) ?? ""));
  if (!step || others.length > 0 || !isIndex || shortens || !end.endsWith(".length")) return;

  const isOwn = (it: Node): boolean => reading.loopAround(it) === node;
  const skip = inside.find((it) => ts.isContinueStatement(it) && isOwn(it) && it.pos < step.pos);
  const outcome = `So the next lap can have the same ${counter}.`;
  if (skip)
    return `goes round again from the continue of line ${reading.lineOf(skip)}, which skips line ${reading.lineOf(step)}. ${outcome}`;
  const guard = ts.findAncestor(step, ts.isIfStatement);
  const leaves = inside.some((it) => ts.isReturnStatement(it) || ts.isBreakStatement(it));
  return (
    guard &&
    isOwn(guard) &&
    !leaves &&
    `changes ${counter} only in one branch of the if on line ${reading.lineOf(guard)}. ${outcome}`
  );
};

export const LOOP_SLIPS = [
  loopsOverKeys,
  leavesOnTheFirstLap,
  waitsForNoChange,
  changesItsOwnList,
  missesItsStep,
];
