// What is left of a stub, and makes written code look unwritten.

import type { Node, Rule } from "./reading";

const leftOver: Rule = (node, reading) => {
  const { ts, placeholder } = reading;
  const isStub = (it: Node): boolean => ts.isIdentifier(it) && it.text === placeholder;
  if (ts.isReturnStatement(node) && node.expression && isStub(node.expression)) {
    const next = reading.neighbour(node, 1);
    if (next)
      return `still returns ${placeholder}, so your code from line ${reading.lineOf(next)} on never runs. Delete this line.`;
    const last = reading.neighbour(node, -1);
    if (last && reading.wayOutOf(last)) return;
    return (
      last &&
      `still returns ${placeholder}, after the code that you wrote. Return your answer in its place.`
    );
  }
  if (!ts.isExpressionStatement(node) || !ts.isBlock(node.parent)) return;
  const { expression } = node;
  if (ts.isCallExpression(expression) && expression.arguments.some(isStub)) {
    return (
      node.parent.statements.length > 1 &&
      `still passes ${placeholder}, beside the code that you wrote. Delete or finish this line.`
    );
  }
  if (!reading.uses(expression, "=") || !isStub(expression.right)) return;
  const name = reading.quote(expression.left);
  const set = reading
    .within(node.parent)
    .filter((it) => it !== expression && reading.targetOf(it)?.getText() === name);
  const earlier = set.findLast((it) => it.pos < node.pos);
  return (
    earlier &&
    earlier === set.at(-1) &&
    `sets ${name} back to ${placeholder}, which undoes line ${reading.lineOf(earlier)}. Delete this line.`
  );
};

const isDeclaredTwice: Rule = (node, reading) => {
  const { ts } = reading;
  if (!(ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node)) || !node.name || !node.body)
    return;
  const name = reading.quote(node.name);
  const isTwin = (it: Node): boolean =>
    it.kind === node.kind &&
    (it as typeof node).name?.getText() === name &&
    Boolean((it as typeof node).body);
  const earlier = node.parent.forEachChild((it) =>
    it.pos < node.pos && isTwin(it) ? it : undefined,
  );
  if (earlier)
    return `declares ${name} a second time, which replaces the one on line ${reading.lineOf(earlier)}. Keep only one.`;
  const outer = ts.findAncestor(node.parent, ts.isFunctionLike);
  return (
    outer?.name?.getText() === name &&
    `declares a second ${name} inside the first, and declaring it does not run it. Keep only its body.`
  );
};

const isCommentedOut: Rule = (node, reading) =>
  reading.ts.isArrayLiteralExpression(node) &&
  node.elements.length === 0 &&
  /\/\/ *\{/.test(node.getText()) &&
  "starts a list whose rows all have // in front. That makes them comments: take the // away.";

/** These are told even when no check has failed. */
export const STUB_SLIPS = [leftOver, isDeclaredTwice, isCommentedOut];
