// Statements that run when they should not, or never do.

import type * as TypeScript from "typescript";
import { FENCE } from "../syntax/known-cause";
import type { Rule } from "./reading";

const losesItsBlock: Rule = (node, reading) => {
  const { ts, file } = reading;
  if (!ts.isIfStatement(node) && !ts.isIterationStatement(node, false)) return;
  const body = ts.isIfStatement(node) ? (node.elseStatement ?? node.thenStatement) : node.statement;
  const isElse = ts.isIfStatement(node) && body === node.elseStatement;
  const word = isElse ? "else" : ts.isIfStatement(node) ? "if" : "loop";
  const has = isElse ? "starts an if whose else has" : "has";
  if (ts.isEmptyStatement(body))
    return `${has} a ; right after ${isElse ? "it" : "its brackets"}. That ends the ${word}, so what follows is not part of it.`;
  const next = reading.neighbour(node, 1);
  if (!next || ts.isBlock(body) || ts.isIfStatement(body)) return;
  const [own, inner, after] = [node, body, next].map(
    (it) => file.getLineAndCharacterOfPosition(it.getStart()).character,
  );
  return (
    inner === after &&
    after > own &&
    `${has} no { }, so only one statement belongs to this ${word}. Line ${reading.lineOf(next)} does not, however it is indented.`
  );
};

const lacksAnElse: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isIfStatement(node) || !node.elseStatement) return;
  const before = reading.neighbour(node, -1);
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
  const next = reading.neighbour(node, 1);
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
  const owner = ts.isReturnStatement(node) && ts.findAncestor(node, ts.isFunctionLike);
  if (!owner || !ts.isConstructorDeclaration(owner)) return;
  if (node.expression)
    return "returns a value from a constructor, which ends there. A constructor keeps its answers in fields: this.name = value.";
  const fields = reading
    .within(owner)
    .flatMap((it) => reading.targetOf(it) ?? [])
    .filter((it) => it.getText().startsWith("this."));
  const unset = fields.find((field) =>
    fields.every((it) => it.getText() !== field.getText() || it.pos > node.pos),
  );
  const isInLoop = reading.loopAround(node);
  return (
    unset &&
    `has a return, which ends the whole constructor before line ${reading.lineOf(unset)} sets ${reading.quote(unset)}.${isInLoop ? " continue ends only one lap, and break only the loop." : ""}`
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
  if (ts.isImportDeclaration(node))
    return "has an import. The checks allow none, and your file needs none.";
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
