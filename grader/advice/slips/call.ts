// Calls that are missing, are not calls, or pass the wrong things.

import type { Node, Reading, Rule } from "./reading";

const NEEDS_NEW = 2348;

const OPERATORS = "* / + - += = < > <= >= == === != !== &&".split(" ");

const neverCalled: Rule = (node, reading) => {
  const { ts } = reading;
  const { parent } = node;
  if (!ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return;
  const isIndexed = ts.isElementAccessExpression(parent) && parent.expression === node;
  const isUsedAsAValue =
    isIndexed ||
    (ts.isPropertyAccessExpression(parent) &&
      parent.expression === node &&
      reading.hasError(parent.name, 2339, 2551)) ||
    isRefusedAsAnArgument(node, reading) ||
    (ts.isVariableDeclaration(parent) && parent.initializer === node) ||
    reading.uses(parent, ...OPERATORS) ||
    [
      ts.isReturnStatement,
      ts.isIfStatement,
      ts.isWhileStatement,
      ts.isPrefixUnaryExpression,
      ts.isTemplateSpan,
      ts.isExpressionStatement,
    ].some((is) => is(parent));
  if (!isUsedAsAValue || reading.kindOf(node) !== "function") return;

  const name = reading.quote(ts.isPropertyAccessExpression(node) ? node.name : node);
  const declared = reading.declarationOf(node);
  // Such a variable is an echo of the line that fills it.
  if (declared && ts.isVariableDeclaration(declared) && !ts.isFunctionLike(declared.initializer))
    return;
  if (reading.uses(parent, "=") && parent.left === node)
    return (
      reading.kindOf(parent.right) !== "function" &&
      `assigns to the function ${name}. To call it, write ${name}(...).`
    );
  if (isIndexed)
    return `has square brackets after ${name}. A function is called with round ones: ${name}(...).`;
  if (ts.findAncestor(node, ts.isFunctionLike) === declared)
    return `names ${name}, which is the function itself and not its answer.`;
  // A function that was passed in may be kept for later.
  const isKept =
    declared &&
    ts.isParameter(declared) &&
    (ts.isVariableDeclaration(parent) || reading.uses(parent, "="));
  return !isKept && `names ${name} without calling it. Are its () missing?`;
};

/** Where some parameter does take a function, this one may only be in the wrong place. */
function isRefusedAsAnArgument(node: Node, reading: Reading): boolean {
  const { parent } = node;
  if (!reading.ts.isCallExpression(parent) || !reading.hasError(node, 2345)) return false;
  const declared = reading.checker.getResolvedSignature(parent)?.declaration;
  return !declared?.parameters.some((it) => reading.kindOf(it) === "function");
}

const startsItselfAgain: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isCallExpression(node) || node.arguments.length > 0) return;
  const owner = ts.findAncestor(node, ts.isFunctionLike);
  if (!owner?.name || reading.declarationOf(node.expression) !== owner) return;
  return `calls ${reading.quote(owner.name)} from inside itself. That starts it from the top, with new variables of its own.`;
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

const waits: Rule = (node, { ts }) => {
  if (node.kind === ts.SyntaxKind.AsyncKeyword)
    return "has async, so its caller gets a promise, and goes on without waiting. Nothing here needs to wait: remove async and each await.";
  if (!ts.isAwaitExpression(node)) return;
  const owner = ts.findAncestor(node, ts.isFunctionLike);
  const isAsync = owner && ts.getCombinedModifierFlags(owner) & ts.ModifierFlags.Async;
  return !isAsync && "has await, but nothing here needs to wait. Remove it.";
};

export const CALL_SLIPS = [neverCalled, notAFunction, wrongArguments, startsItselfAgain, waits];
