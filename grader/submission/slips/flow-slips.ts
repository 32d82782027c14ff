// Statements that run when they should not, or never do.

import type * as TypeScript from "typescript";
import { FENCE } from "../syntax/syntax-error";
import type { Node, Reading, Rule } from "./reading";

function neighbour(node: Node, step: number, { ts }: Reading): TypeScript.Statement | undefined {
  if (!ts.isBlock(node.parent)) return undefined;
  const { statements } = node.parent;
  return statements[statements.indexOf(node as TypeScript.Statement) + step];
}

const losesItsBlock: Rule = (node, reading) => {
  const { ts, file } = reading;
  if (!ts.isIfStatement(node) && !ts.isIterationStatement(node, false)) return;
  const body = ts.isIfStatement(node) ? (node.elseStatement ?? node.thenStatement) : node.statement;
  const word = ts.isIfStatement(node) ? "if" : "loop";
  if (ts.isEmptyStatement(body))
    return `has a ; right after its brackets. That ends the ${word}, so what follows is not part of it.`;
  const next = neighbour(node, 1, reading);
  if (!next || ts.isBlock(body) || ts.isIfStatement(body)) return;
  const [own, inner, after] = [node, body, next].map(
    (it) => file.getLineAndCharacterOfPosition(it.getStart()).character,
  );
  return (
    inner === after &&
    after > own &&
    `has no { }, so only one statement belongs to this ${word}. Line ${reading.lineOf(next)} does not, however it is indented.`
  );
};

const lacksAnElse: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isIfStatement(node) || !node.elseStatement) return;
  const before = neighbour(node, -1, reading);
  if (!before || !ts.isIfStatement(before) || before.elseStatement) return;
  const addedTo = (branch: TypeScript.Statement): string | false => {
    const last = reading.statementsOf(branch).at(-1);
    return (
      last !== undefined &&
      ts.isExpressionStatement(last) &&
      reading.uses(last.expression, "+=") &&
      reading.quote(last.expression.left)
    );
  };
  const name = addedTo(before.thenStatement);
  return (
    name &&
    [node.thenStatement, node.elseStatement].every((branch) => addedTo(branch) === name) &&
    `adds to ${name} even when the if of line ${reading.lineOf(before)} has just done so. Should it be else if?`
  );
};

const isNeverReached: Rule = (node, reading) => {
  const { ts, placeholder } = reading;
  if (!ts.isReturnStatement(node) && !ts.isBreakOrContinueStatement(node)) return;
  const next = neighbour(node, 1, reading);
  // A stub that is left below the code that replaces it does no harm.
  if (
    !next ||
    ts.isFunctionDeclaration(next) ||
    ts.isEmptyStatement(next) ||
    next.getText().includes(placeholder)
  )
    return;
  if (node.getText() === "return" && ts.isExpressionStatement(next))
    return "has return by itself, which gives nothing back. The value must start on the same line.";
  const word = node.getChildAt(0).getText();
  return (
    !node.getText().includes(placeholder) &&
    `has a ${word}, so line ${reading.lineOf(next)} below it never runs.`
  );
};

const returnsFromAConstructor: Rule = (node, reading) => {
  const { ts } = reading;
  const owner =
    ts.isReturnStatement(node) && node.expression && ts.findAncestor(node, ts.isFunctionLike);
  return (
    Boolean(owner && ts.isConstructorDeclaration(owner)) &&
    "returns a value from a constructor, which ends there. A constructor keeps its answers in fields: this.name = value."
  );
};

const runsOnLoading: Rule = (node, reading) => {
  const { ts } = reading;
  if (
    ts.isTaggedTemplateExpression(node) &&
    node.getText().startsWith("```") &&
    !ts.isTaggedTemplateExpression(node.parent)
  )
    return `has a code fence. ${FENCE}`;
  if (!ts.isExpressionStatement(node) || !ts.isSourceFile(node.parent)) return;
  return (
    ts.isCallExpression(node.expression) &&
    !node.getText().startsWith("console.") &&
    `calls ${reading.quote(node.expression.expression)} outside any function. Remove that: the checks call your functions themselves.`
  );
};

export const FLOW_SLIPS = [
  losesItsBlock,
  lacksAnElse,
  isNeverReached,
  returnsFromAConstructor,
  runsOnLoading,
];

const leftOver: Rule = (node, reading) => {
  const { ts, placeholder } = reading;
  const isStub = (it: Node): boolean => ts.isIdentifier(it) && it.text === placeholder;
  if (ts.isReturnStatement(node) && node.expression && isStub(node.expression)) {
    const next = neighbour(node, 1, reading);
    if (next)
      return `still returns ${placeholder}, so your code from line ${reading.lineOf(next)} on never runs. Delete this line.`;
    const last = neighbour(node, -1, reading);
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

/** These make written code look unwritten, so they are told even when no check has failed. */
export const STUB_SLIPS = [leftOver, isDeclaredTwice];
