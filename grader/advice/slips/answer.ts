// Answers that are dropped, misread or never given.

import type { Rule } from "./reading";

const MAY_NOT_RETURN = [2355, 2366];
const KEEPS_ITS_OWNER =
  /^(to(Upper|Lower)Case|trim\w*|replace(All)?|concat|slice|substring|split|join|filter|includes|floor|round)$/;

const dropsTheAnswer: Rule = (node, reading) => {
  const { ts } = reading;
  // Below a return that stands by itself, it is the value that was meant.
  if (!ts.isExpressionStatement(node) || reading.neighbour(node, -1)?.getText() === "return")
    return;
  const { expression } = node;
  if (reading.uses(expression, "==", "===")) {
    const mend =
      ts.isElementAccessExpression(expression.left) && reading.kindOf(expression.left) !== "string"
        ? ""
        : " To give the answer back, use return.";
    return `compares two values and drops the answer. To assign, use a single =.${mend}`;
  }
  if (reading.uses(expression, "+") && ts.isCallExpression(expression.left))
    return "has a + after the ) of a call, so what follows is no part of that call, and the sum is dropped. Does the ) come too early?";
  if (
    reading.uses(expression, "&&", "||") &&
    reading.uses(expression.right, "===", "!==", "<", ">", "<=", ">=")
  )
    return "works out a condition and drops the answer. Between { and }, a function gives an answer only with return.";
  if (reading.uses(expression, "+", "-")) {
    const mend = ` To change the variable, write ${expression.operatorToken.getText()}=.`;
    return `works out ${reading.quote(expression)} and drops the answer.${ts.isIdentifier(expression.left) ? mend : ""}`;
  }
  if (reading.uses(expression, "=") && ts.isCallExpression(expression.left))
    return "has a call to the left of its =. The variable that gets the answer goes on the left, and the call on the right.";
  if (/^(true|false)$/.test(expression.getText()))
    return `has ${expression.getText()} by itself, which does nothing. Is a return missing?`;
  const method = reading.methodOf(expression) ?? "";
  if (KEEPS_ITS_OWNER.test(method) && reading.kindOf(expression) !== "other")
    return `calls ${method} and drops the answer. It changes nothing in place, so return what it gives, or keep that in a variable.`;
  if (!ts.findAncestor(node, ts.isFunctionLike)) return;
  if (ts.isNewExpression(expression))
    return "makes an object and drops it. Is a return missing, or a variable?";
  if (!ts.isCallExpression(expression)) return;
  const declared = reading.declarationOf(expression.expression);
  const isExported = declared && ts.getCombinedModifierFlags(declared) & ts.ModifierFlags.Export;
  return (
    Boolean(isExported) &&
    reading.kindOf(expression) !== "other" &&
    `calls ${reading.quote(expression.expression)} and drops the answer. To use it, keep it in a variable or a field.`
  );
};

const misreadsTheAnswer: Rule = (node, reading) => {
  const { ts } = reading;
  const method = reading.methodOf(node);
  const { parent } = node;
  if (!method || !ts.isCallExpression(node)) return;
  if (method === "push" && reading.uses(parent, "=") && parent.right === node)
    return "keeps the answer of push, which is the new length. push changes the array itself, so it needs no =.";
  if (method === "join" && node.arguments.length === 0 && !reading.uses(parent, "===", "!=="))
    return 'calls join with nothing between its brackets, which puts commas in. join("") puts nothing in.';
  if (method === "split" && node.arguments.length === 0)
    return "calls split with nothing between its brackets, so nothing is split. Say what to split at.";
  if (method === "toString" && reading.kindOf(node.expression.getChildAt(0)) === "array")
    return 'calls toString on an array, which puts commas in. join("") puts nothing in.';
  if (method !== "indexOf") return;
  const isTest =
    ts.isIfStatement(parent) ||
    reading.uses(parent, "&&", "||") ||
    (ts.isPrefixUnaryExpression(parent) && parent.getText().startsWith("!"));
  const meaning = "It is 0 for the first place, and -1 for none.";
  if (isTest)
    return `takes the answer of indexOf for a yes or a no. ${meaning} Only 0 counts as no.`;
  return (
    reading.uses(parent, ">", "!==", "!=") &&
    parent.right.getText() === "0" &&
    `tests whether the answer of indexOf is ${parent.operatorToken.getText()} 0. ${meaning}`
  );
};

/** `if (problemWith(word)) keep(word)`, where "" is the answer for no problem. */
const takesTextForYes: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isIfStatement(node) || !ts.isCallExpression(node.expression)) return;
  const { expression: call, thenStatement } = node;
  const declared = reading.declarationOf(call.expression);
  return (
    /return (""|'')/.test(declared?.getSourceFile() === reading.file ? declared.getText() : "") &&
    reading.within(thenStatement).some((it) => reading.methodOf(it) === "push") &&
    `takes the text that ${reading.quote(call.expression)} gives for a yes or a no. "" counts as no, and any message as yes.`
  );
};

const givesNothing: Rule = (node, reading) => {
  const { ts } = reading;
  if (ts.isReturnStatement(node) && node.expression && ts.isPostfixUnaryExpression(node.expression))
    return `returns at once, and with the old value of ${reading.quote(node.expression.operand)}. To count and go on, leave out the return.`;
  if (!ts.isFunctionLike(node) || !node.type || !reading.hasError(node.type, ...MAY_NOT_RETURN))
    return;
  const name = node.name ? reading.quote(node.name) : "a function";
  const inside = reading.within(node);
  // Then the return is in the wrong place, and another rule says so.
  if (inside.some((it) => ts.isIterationStatement(it, false) && reading.wayOutOf(it.statement)))
    return;
  if (inside.some(ts.isReturnStatement))
    return `starts ${name}, which can reach its end with no return. Then it gives undefined.`;
  const prints = inside.some(
    (it) => ts.isCallExpression(it) && it.expression.getText() === "console.log",
  );
  return `starts ${name}, which has no return.${prints ? " console.log only prints: it gives nothing back to the caller." : ""}`;
};

const readsTwice: Rule = (node, reading) => {
  const loop = reading.methodOf(node) === "read" && reading.loopAround(node);
  if (!loop || !reading.uses(node.parent, "==", "===", "!=", "!==")) return;
  const again = reading.within(loop).find((it) => it !== node && reading.methodOf(it) === "read");
  return (
    again &&
    `calls read() only to test its answer, and line ${reading.lineOf(again)} calls it again. Each call takes a new line, so read once and keep the answer in a variable.`
  );
};

export const ANSWER_SLIPS = [
  readsTwice,
  dropsTheAnswer,
  misreadsTheAnswer,
  takesTextForYes,
  givesNothing,
];
