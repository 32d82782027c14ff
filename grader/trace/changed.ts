// What a node of the syntax tree changes, and where in the file it does so.

import type * as TypeScript from "typescript";
import { typescript } from "../submission/typescript";

type Node = TypeScript.Node;

const CHANGES_ITS_OWNER =
  /^(push|pop|shift|unshift|splice|fill|sort|reverse|set|add|delete|clear)$/;

export function targetOf(node: Node): Node | undefined {
  const ts = typescript();
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node))
    return [PlusPlusToken, MinusMinusToken].includes(node.operator) ? node.operand : undefined;
  if (!ts.isBinaryExpression(node)) return undefined;
  const { kind } = node.operatorToken;
  return kind >= FirstAssignment && kind <= LastAssignment ? node.left : undefined;
}

/** For an item, its list. For `[a, b] = ...`, each of them. */
export function wholesOf(target: Node): Node[] {
  const ts = typescript();
  if (ts.isArrayLiteralExpression(target)) return target.elements.flatMap(wholesOf);
  if (ts.isObjectLiteralExpression(target)) {
    return target.properties.flatMap((it) =>
      ts.isPropertyAssignment(it) ? wholesOf(it.initializer) : (it.name ?? []),
    );
  }
  return [ts.isElementAccessExpression(target) ? target.expression : target];
}

export function ownerChangedBy(node: Node): Node[] {
  const ts = typescript();
  if (ts.isDeleteExpression(node))
    return ts.isElementAccessExpression(node.expression) ? wholesOf(node.expression) : [];
  if (!ts.isCallExpression(node) || ts.isOptionalChain(node)) return [];
  const { expression: callee } = node;
  const isChange =
    ts.isPropertyAccessExpression(callee) && CHANGES_ITS_OWNER.test(callee.name.text);
  return isChange && callee.expression.kind !== ts.SyntaxKind.ThisKeyword
    ? [callee.expression]
    : [];
}

export function namesDeclaredBy(node: Node): Node[] {
  const ts = typescript();
  if (ts.isIdentifier(node)) return [node];
  if (ts.isVariableDeclarationList(node)) return node.declarations.flatMap(namesDeclaredBy);
  if (ts.isArrayBindingPattern(node) || ts.isObjectBindingPattern(node))
    return [...node.elements].flatMap(namesDeclaredBy);
  const isNamed =
    ts.isVariableDeclaration(node) || ts.isBindingElement(node) || ts.isParameter(node);
  return isNamed ? namesDeclaredBy(node.name) : [];
}

/** What tells one lap of this node from the next, if it is a loop or a callback. */
function countersOf(node: Node): string[] {
  const ts = typescript();
  const texts = (nodes: Node[]): string[] => nodes.map((it) => it.getText());
  if (ts.isForOfStatement(node) || ts.isForInStatement(node))
    return texts(namesDeclaredBy(node.initializer));
  if (ts.isForStatement(node) && node.initializer)
    return texts(namesDeclaredBy(targetOf(node.initializer) ?? node.initializer));
  if (ts.isFunctionLike(node) && ts.isCallExpression(node.parent))
    return texts(node.parameters.slice(0, 2).flatMap(namesDeclaredBy)).filter((it) => it !== "_");
  const condition = ts.isForStatement(node)
    ? node.condition
    : ts.isWhileStatement(node)
      ? node.expression
      : undefined;
  return (
    condition
      ?.getText()
      .match(/(?<![\w.\]"'])[a-z_]\w*(?= *[<>])/gi)
      ?.slice(0, 1) ?? []
  );
}

/** As against a callback, whose calls are the laps of a loop. */
export function isOwnFunction(node: Node): boolean {
  const ts = typescript();
  return ts.isFunctionLike(node) && !ts.isCallExpression(node.parent);
}

export function indexesAround({ parent }: Node): string[] {
  if (!parent || isOwnFunction(parent)) return [];
  const own = countersOf(parent);
  return [...indexesAround(parent).filter((name) => !own.includes(name)), ...own];
}

/** The `i++` of `for (let i ...)`, or at the end of `while (i < n)`, which the indexes show already. */
export function isOwnCounter(node: Node): boolean {
  const ts = typescript();
  const { parent } = node;
  const body = parent.parent;
  const endsAWhile =
    body !== undefined &&
    ts.isBlock(body) &&
    ts.isWhileStatement(body.parent) &&
    body.statements.length > 1 &&
    body.statements.at(-1) === parent &&
    /^(\w+)(\+\+| \+= 1| = \1 \+ 1)$/.test(node.getText());
  const loop = endsAWhile ? body.parent : ts.isForStatement(parent) && parent;
  return loop && countersOf(loop).includes(targetOf(node)?.getText() ?? "");
}

export function ownerOf(node: Node): string {
  const ts = typescript();
  const owner = ts.findAncestor(node, isOwnFunction);
  if (owner && ts.isConstructorDeclaration(owner))
    return `the ${owner.parent.name?.text ?? "class's"} constructor`;
  return ts.getNameOfDeclaration(owner as TypeScript.Declaration)?.getText() ?? "a function";
}
