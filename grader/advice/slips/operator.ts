// Operators that do something other than what they seem to say.

import type { Node, Rule } from "./reading";

const EQUALS = ["==", "==="];
const DIFFERS = ["!=", "!=="];
const ORDERS = ["<", "<=", ">", ">="];

const assignsInACondition: Rule = (node, reading) => {
  const { ts } = reading;
  if (!reading.uses(node, "=")) return;
  const { parent } = node;
  const isCondition =
    ts.isIfStatement(parent) ||
    ts.isWhileStatement(parent) ||
    (ts.isForStatement(parent) && parent.condition === node);
  if (isCondition && /^=!/.test(reading.file.text.slice(node.operatorToken.getStart(), node.end)))
    return "has =!, which assigns. For not equal, write !==, with the ! first.";
  const isInAPart =
    ts.isParenthesizedExpression(parent) &&
    reading.uses(parent.parent, "&&", "||") &&
    /^(true|false|\d+|".*")$/.test(node.right.getText());
  if (isCondition || isInAPart)
    return "has = in a condition. That assigns; to compare, use === or !==.";
  if (ts.isReturnStatement(parent) && !node.getText().startsWith("this."))
    return "has = in what it returns. That assigns; to compare, use ===.";
  const turned = /^=([+!])\s/.exec(
    reading.file.text.slice(node.operatorToken.getStart(), node.end + 1),
  );
  if (turned || /=\+\S/.test(node.getText().slice(node.left.getWidth(), node.left.getWidth() + 4)))
    return `has =${turned?.[1] ?? "+"}, which only assigns. Did you mean ${turned?.[1] ?? "+"}=?`;
  return (
    ts.isPostfixUnaryExpression(node.right) &&
    node.right.operand.getText() === node.left.getText() &&
    `puts the old value back into ${reading.quote(node.left)}. ${reading.quote(node.right)} is enough by itself.`
  );
};

const comparesAmiss: Rule = (node, reading) => {
  const { ts } = reading;
  if (!reading.uses(node, ...EQUALS, ...DIFFERS, ...ORDERS)) return;
  const { left, right } = node;
  const [first, second] = [left, right].map((side) => reading.kindOf(side));
  if (reading.uses(left, ...ORDERS) && reading.uses(node, ...ORDERS))
    return "has two comparisons in a row, which works only in Python. Write a <= b && b <= c.";
  if (left.getText() === right.getText() && !ts.isCallExpression(left))
    return `compares ${reading.quote(left)} with itself.`;
  if (
    left.getText().startsWith("!") &&
    ts.isPrefixUnaryExpression(left) &&
    (second === "string" || second === "number")
  )
    return "has ! on the left side alone, not on the whole comparison. For differs, write !==.";
  if (first === "array" && second === "array")
    return "compares two arrays, which asks whether they are one and the same array, not what they hold.";
  const list = [left, right].find((side) => reading.isList(side));
  return (
    list !== undefined &&
    ts.isIdentifier(list) &&
    [first, second].includes("number") &&
    `compares ${reading.quote(list)} itself with a number. Is its .length missing?`
  );
};

const joinsAmiss: Rule = (node, reading) => {
  const { ts } = reading;
  if (!reading.uses(node, "||", "&&")) return;
  const { left, right } = node;
  if (!reading.uses(left, ...EQUALS, ...DIFFERS, ...ORDERS)) return;
  if (ts.isLiteralExpression(right))
    return `has ${reading.quote(right)} by itself after ${node.operatorToken.getText()}. Each side must be a whole comparison.`;
  if (!ts.isBinaryExpression(right) || right.left.getText() !== left.left.getText()) return;
  const [a, b] = [left.right, right.right].map(valueOf);
  if (a === undefined || b === undefined || a === b) return;
  const name = reading.quote(left.left);
  const [low, high] = a < b ? [left, right] : [right, left];
  const both = (ofLow: string[], ofHigh: string[]): boolean =>
    reading.uses(low, ...ofLow) && reading.uses(high, ...ofHigh);
  if (reading.uses(node, "&&") && (both(EQUALS, EQUALS) || both(["<", "<="], [">", ">="])))
    return `has a condition that is never true: no ${name} meets both sides. Should the && be ||?`;
  return (
    reading.uses(node, "||") &&
    (both(DIFFERS, DIFFERS) || both([">", ">="], ["<", "<="])) &&
    `has a condition that is always true: every ${name} meets one side. Should the || be &&?`
  );

  function valueOf(side: Node): string | number | undefined {
    if (ts.isNumericLiteral(side)) return Number(side.text);
    return ts.isStringLiteral(side) ? side.text : undefined;
  }
};

/** `while (tries < 6 || !won)` */
const goesOnForEither: Rule = (node, reading) =>
  reading.uses(node, "||") &&
  (reading.ts.isWhileStatement(node.parent) || reading.ts.isDoStatement(node.parent)) &&
  [node.left, node.right].some((side) => reading.uses(side, "<", "<=")) &&
  "has || in its loop's condition, so the loop goes on while either side is true. To stop at the first that is false, use &&.";

const borrowsFromPython: Rule = (node, reading) => {
  if (!reading.uses(node, "in", "*", "+=", "-", "-=")) return;
  const [left, right] = [reading.quote(node.left), reading.quote(node.right)];
  const sign = node.operatorToken.getText();
  if (sign === "in")
    return (
      reading.isList(node.right) &&
      reading.kindOf(node.left) !== "number" &&
      `uses in, which does not search as it does in Python. Write ${right}.includes(${left}).`
    );
  const kind = reading.kindOf(node.left);
  if (sign === "+=")
    return (
      kind === "array" && `uses += on an array, which turns it into text. Write ${left}.push(...).`
    );
  if (sign !== "*")
    return kind === "string" && `uses ${sign} on text, which works only on numbers.`;
  if (kind === "string")
    return `uses * on text, which repeats it only in Python. Write ${left}.repeat(${right}).`;
  return (
    kind === "array" &&
    `uses * on an array, which repeats it only in Python. Write new Array(${right}).fill(...).`
  );
};

const arrowForAtLeast: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isArrowFunction(node) || ts.isCallOrNewExpression(node.parent)) return;
  const name = /^(\w+) *=>/.exec(node.getText())?.[1];
  return (
    name &&
    reading.checker.resolveName(name, node.parent, ts.SymbolFlags.Variable, true) &&
    !reading.within(node.body).some(ts.isCallExpression) &&
    /^["'\d]|^[A-Z_]+\b/.test(node.body.getText()) &&
    "has =>, which makes a function. Greater than or equal is written >=."
  );
};

export const OPERATOR_SLIPS = [
  arrowForAtLeast,
  assignsInACondition,
  comparesAmiss,
  joinsAmiss,
  goesOnForEither,
  borrowsFromPython,
];
