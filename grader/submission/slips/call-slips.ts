// Calls that are missing, are not calls, or whose answers go astray.

import type { Rule } from "./reading";

const NEEDS_NEW = 2348;

const neverCalled: Rule = (node, reading) => {
  const { ts } = reading;
  const { parent } = node;
  if (!ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return;
  const isReceiver =
    (ts.isPropertyAccessExpression(parent) &&
      parent.expression === node &&
      reading.hasError(parent.name, 2339, 2551)) ||
    (ts.isElementAccessExpression(parent) && parent.expression === node);
  // A method cannot be taken from its object and still work, so that is never meant.
  const isLooseMethod =
    ts.isPropertyAccessExpression(node) &&
    node.expression.getText() !== "Math" &&
    (ts.isVariableDeclaration(parent) || ts.isReturnStatement(parent) || ts.isCallExpression(parent)
      ? !ts.isCallExpression(parent) || (parent.expression !== node && reading.hasError(node, 2345))
      : false);
  const isValue =
    reading.uses(
      parent,
      "*",
      "/",
      "+",
      "-",
      "+=",
      "<",
      ">",
      "<=",
      ">=",
      "==",
      "===",
      "!=",
      "!==",
      "&&",
    ) ||
    ts.isIfStatement(parent) ||
    ts.isWhileStatement(parent) ||
    ts.isPrefixUnaryExpression(parent) ||
    ts.isTemplateSpan(parent) ||
    ts.isExpressionStatement(parent) ||
    (reading.uses(parent, "=") && parent.right === node && ts.isPropertyAccessExpression(node));
  if (!(isReceiver || isLooseMethod || isValue) || reading.kindOf(node) !== "function") return;
  const name = reading.quote(ts.isPropertyAccessExpression(node) ? node.name : node);
  return ts.isElementAccessExpression(parent)
    ? `has square brackets after ${name}. A function is called with round ones: ${name}(...).`
    : `names ${name} without calling it. Are its () missing?`;
};

const notAFunction: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isCallExpression(node)) return;
  const { expression: callee } = node;
  const name = reading.quote(ts.isPropertyAccessExpression(callee) ? callee.name : callee);
  if (reading.hasError(node, NEEDS_NEW))
    return `calls the class ${name} with no new. Write new ${name}(...).`;
  const kind = reading.kindOf(callee);
  if (kind === "function" || kind === "other") return;
  if (node.arguments.length === 0)
    return `has () after ${name}, which is a value and not a function. Leave the () out.`;
  return kind === "string" || kind === "array"
    ? `has round brackets after ${name}, which is not a function. An index goes between square ones: ${name}[i].`
    : `calls ${name}, which is a ${kind} and not a function.`;
};

const wrongArguments: Rule = (node, reading) => {
  const { ts, checker } = reading;
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return;
  const declared = checker.getResolvedSignature(node)?.declaration;
  if (declared?.getSourceFile() !== reading.file || ts.isJSDocSignature(declared)) return;
  const { parameters } = declared;
  const given = node.arguments ?? [];
  const names = parameters.map(({ name }) => reading.quote(name));
  const takes = `${reading.quote(node.expression)} takes (${names.join(", ")})`;

  const needed = parameters.filter(
    (it) => !it.initializer && !it.questionToken && !it.dotDotDotToken,
  );
  if (given.length < needed.length && !given.some(ts.isSpreadElement))
    return `passes too few values: ${takes}.`;
  const places = given
    .map((each) => each.getText().replace("this.", ""))
    .map((text) => (/^\w+$/.test(text) ? text : "?"))
    .map((text) => names.findIndex((name) => name.startsWith(text) || text.startsWith(name)));
  if (places[0] === 1 && places[1] === 0 && names[0].length > 1)
    return `passes its values in the other order: ${takes}.`;
  const early = given.find(
    (each, i) =>
      ts.isCallExpression(each) &&
      reading.hasError(each, 2345) &&
      reading.kindOf(parameters[i] ?? each) === "function",
  );
  return (
    early &&
    `passes the answer of ${reading.quote(early)}, where the function itself is wanted. Leave its () out.`
  );
};

const KEEPS_ITS_OWNER =
  /^(to(Upper|Lower)Case|trim\w*|replace(All)?|concat|slice|substring|split|join|filter|includes|floor|round)$/;

const dropsTheAnswer: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isExpressionStatement(node)) return;
  const { expression } = node;
  if (reading.uses(expression, "==", "==="))
    return "compares two values and drops the answer. To assign, use a single =. To give the answer back, use return.";
  if (reading.uses(expression, "+", "-"))
    return `works out ${reading.quote(expression)} and drops the answer. To change the variable, write ${expression.operatorToken.getText()}=.`;
  const method = reading.methodOf(expression) ?? "";
  if (KEEPS_ITS_OWNER.test(method))
    return `calls ${method} and drops the answer. It changes nothing in place, so keep what it gives in a variable.`;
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
  if (method === "toString" && reading.kindOf(node.expression.getChildAt(0)) === "array")
    return 'calls toString on an array, which puts commas in. join("") puts nothing in.';
  if (method !== "indexOf") return;
  const isTest =
    ts.isIfStatement(parent) ||
    reading.uses(parent, "&&", "||") ||
    ts.isPrefixUnaryExpression(parent);
  return (
    (isTest || (reading.uses(parent, ">", "!==", "!=") && parent.right.getText() === "0")) &&
    "takes the answer of indexOf for a yes or a no. It is 0 for the first place, and -1 for none."
  );
};

const waits: Rule = (node, { ts }) => {
  if (node.kind === ts.SyntaxKind.AsyncKeyword)
    return "has async, so its caller gets a promise, and goes on without waiting. Nothing here needs to wait: remove async and each await.";
  if (!ts.isAwaitExpression(node)) return;
  const owner = ts.findAncestor(node, ts.isFunctionLike);
  const isAsync = owner && ts.getCombinedModifierFlags(owner) & ts.ModifierFlags.Async;
  return !isAsync && "has await, but nothing here needs to wait. Remove it.";
};

export const CALL_SLIPS = [
  neverCalled,
  notAFunction,
  wrongArguments,
  dropsTheAnswer,
  misreadsTheAnswer,
  waits,
];
