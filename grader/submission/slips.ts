// Slips that compile and run, and that a teaching assistant would spot at a glance.

import type * as TypeScript from "typescript";
import { typescript } from "../core/typescript";

const MOST_SLIPS = 3;

/** Each may be meant, so they are only shown beside a failure. */
export function slipsIn(file: TypeScript.SourceFile): string[] {
  const ts = typescript();
  const { EqualsToken, EqualsEqualsToken, EqualsEqualsEqualsToken, LessThanEqualsToken } =
    ts.SyntaxKind;
  const uses = (
    node: TypeScript.Node | undefined,
    ...operators: TypeScript.SyntaxKind[]
  ): node is TypeScript.BinaryExpression =>
    node !== undefined &&
    ts.isBinaryExpression(node) &&
    operators.includes(node.operatorToken.kind);

  function slipAt(node: TypeScript.Node): string | null {
    if (
      (ts.isIfStatement(node) || ts.isWhileStatement(node)) &&
      uses(node.expression, EqualsToken)
    ) {
      return "has = in a condition. That assigns; to compare, use ===.";
    }
    if (
      ts.isExpressionStatement(node) &&
      uses(node.expression, EqualsEqualsToken, EqualsEqualsEqualsToken)
    ) {
      return "compares two values and drops the answer. To assign, use a single =.";
    }
    if (
      ts.isForStatement(node) &&
      uses(node.condition, LessThanEqualsToken) &&
      /\.length$/.test(node.condition.right.getText(file))
    ) {
      return "counts up to and including the length. Which is the last index?";
    }
    if (
      ts.isPropertyAccessExpression(node) &&
      /^(to(Upper|Lower)Case|trim)$/.test(node.name.text) &&
      !ts.isCallExpression(node.parent)
    ) {
      return `names ${node.name.text} without calling it. Are its () missing?`;
    }
    return null;
  }

  const slips: string[] = [];
  function visit(node: TypeScript.Node): void {
    const slip = slipAt(node);
    if (slip)
      slips.push(
        `Line ${file.getLineAndCharacterOfPosition(node.getStart(file)).line + 1} ${slip}`,
      );
    ts.forEachChild(node, visit);
  }
  visit(file);
  return slips.slice(0, MOST_SLIPS);
}
