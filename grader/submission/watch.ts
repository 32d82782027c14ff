// Rewrites a file so that it reports each change to a variable or a field. Nothing is moved to
// another line, and nothing of the student's is worked out twice, so it behaves as it did.

import type * as TypeScript from "typescript";
import { typescript } from "../core/typescript";

type Node = TypeScript.Node;

const CHANGES_ITS_OWNER =
  /^(push|pop|shift|unshift|splice|fill|sort|reverse|set|add|delete|clear)$/;

/** A place in the file where something changes. */
export interface Site {
  line: number;
  /** The function, method or constructor that it is in. */
  owner: string;
  name: string;
  /** The variables of the loops around it, from the outside in. */
  indexes: string[];
}

/**
 * `used[j] = true` becomes `__step(used[__key(j, 7)] = true, 7, () => used, () => i, () => j)`,
 * where 7 is the place of its site in the list. Both functions give back their first argument.
 */
export function watched(text: string): { text: string; sites: Site[] } {
  const ts = typescript();
  const file = ts.createSourceFile("file.ts", text, ts.ScriptTarget.ES2022, true);
  const sites: Site[] = [];
  const insertions: [position: number, text: string][] = [];
  const getters = new Set(text.match(/(?<=\bget )#?\w+/g));

  /** Reading it a second time runs none of the student's code. */
  function isPlain(node: Node): boolean {
    if (ts.isNonNullExpression(node) || ts.isParenthesizedExpression(node))
      return isPlain(node.expression);
    if (ts.isPropertyAccessExpression(node))
      return !getters.has(node.name.text) && isPlain(node.expression);
    if (ts.isElementAccessExpression(node))
      return isPlain(node.expression) && isPlain(node.argumentExpression);
    const isSimple =
      ts.isIdentifier(node) || ts.isNumericLiteral(node) || node.kind === ts.SyntaxKind.ThisKeyword;
    return isSimple;
  }

  /** The arguments that follow the first of __step. */
  function report(node: Node, changed: Node): string {
    const indexes = indexesAround(node);
    const name = changed.getText().replace(/\s+|!/g, "");
    const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const id = sites.push({ line, owner: ownerOf(node), name, indexes }) - 1;
    return [id, ...[name, ...indexes].map((each) => `() => ${each}`)].join(", ");
  }

  function visit(node: Node): void {
    const target = isOwnCounter(node) ? undefined : targetOf(node);
    const item = target && ts.isElementAccessExpression(target) ? target : undefined;
    const changed = (target ? wholesOf(target) : ownerChangedBy(node)).filter(isPlain);
    const id = sites.length;
    const endings = changed.map((each) => `, ${report(node, each)})`);
    if (changed.length > 0) insertions.push([node.getStart(), "__step(".repeat(changed.length)]);

    const isPattern = target && !item && !isPlain(target);
    node.forEachChild((child) => {
      if (child !== target || !(item || isPattern)) return visit(child);
      if (!item || changed.length === 0) return;
      insertions.push([item.argumentExpression.getStart(), "__key(("]);
      visit(item.argumentExpression);
      insertions.push([item.argumentExpression.end, `), ${id})`]);
    });

    if (changed.length > 0) insertions.push([node.end, endings.join("")]);
    // Without its semicolon, a call could run on into the next line where `i++` could not.
    if (ts.isExpressionStatement(node) && !node.getText().endsWith(";"))
      insertions.push([node.end, ";"]);
    if (ts.isVariableStatement(node) && "statements" in node.parent) {
      for (const name of node.declarationList.declarations.flatMap(namesDeclaredBy))
        insertions.push([node.end, `;__step(0, ${report(name, name)});`]);
    }
  }

  visit(file);
  const pieces = insertions.map(
    ([at, added], i) => text.slice(insertions[i - 1]?.[0] ?? 0, at) + added,
  );
  return { text: pieces.join("") + text.slice(insertions.at(-1)?.[0] ?? 0), sites };
}

function targetOf(node: Node): Node | undefined {
  const ts = typescript();
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node))
    return [PlusPlusToken, MinusMinusToken].includes(node.operator) ? node.operand : undefined;
  if (!ts.isBinaryExpression(node)) return undefined;
  const { kind } = node.operatorToken;
  return kind >= FirstAssignment && kind <= LastAssignment ? node.left : undefined;
}

/** For an item, its list. For `[a, b] = ...`, each of them. */
function wholesOf(target: Node): Node[] {
  const ts = typescript();
  if (ts.isArrayLiteralExpression(target)) return target.elements.flatMap(wholesOf);
  if (ts.isObjectLiteralExpression(target)) {
    return target.properties.flatMap((it) =>
      ts.isPropertyAssignment(it) ? wholesOf(it.initializer) : (it.name ?? []),
    );
  }
  return [ts.isElementAccessExpression(target) ? target.expression : target];
}

function ownerChangedBy(node: Node): Node[] {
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

function namesDeclaredBy(node: Node): Node[] {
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

function isOwnFunction(node: Node): boolean {
  const ts = typescript();
  return ts.isFunctionLike(node) && !ts.isCallExpression(node.parent);
}

function indexesAround({ parent }: Node): string[] {
  if (!parent || isOwnFunction(parent)) return [];
  const own = countersOf(parent);
  return [...indexesAround(parent).filter((name) => !own.includes(name)), ...own];
}

/** The `i++` of `for (let i ...)`, which the indexes show already. */
function isOwnCounter(node: Node): boolean {
  const isHeading = node.parent && typescript().isForStatement(node.parent);
  return isHeading && countersOf(node.parent).includes(targetOf(node)?.getText() ?? "");
}

function ownerOf(node: Node): string {
  const ts = typescript();
  const owner = ts.findAncestor(node, isOwnFunction);
  if (owner && ts.isConstructorDeclaration(owner))
    return `the ${owner.parent.name?.text ?? "class's"} constructor`;
  return ts.getNameOfDeclaration(owner as TypeScript.Declaration)?.getText() ?? "a function";
}
