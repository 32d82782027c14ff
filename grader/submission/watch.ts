// Rewrites a file so that it reports each change to a variable or a field, and each test in a loop.
// Nothing is moved to another line, and nothing of the student's is worked out twice, so it behaves
// as it did.

import type * as TypeScript from "typescript";
import { typescript } from "../core/typescript";
import {
  indexesAround,
  isOwnCounter,
  namesDeclaredBy,
  ownerChangedBy,
  ownerOf,
  targetOf,
  wholesOf,
} from "./changed";

type Node = TypeScript.Node;

/** A place in the file where something changes, or is tested. */
export interface Site {
  line: number;
  /** The function, method or constructor that it is in. */
  owner: string;
  /** What changes, or the condition. */
  name: string;
  /** The variables of the loops around it, from the outside in. */
  indexes: string[];
}

/**
 * `used[j] = true` becomes `__step(used[__key(j, 7)] = true, 7, () => used, () => i, () => j)`,
 * where 7 is the place of its site in the list, and `if (x)` becomes `if (__test(x, 8, () => i))`.
 * All three functions give back their first argument.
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
    return (
      ts.isIdentifier(node) || ts.isNumericLiteral(node) || node.kind === ts.SyntaxKind.ThisKeyword
    );
  }

  /** The arguments that follow the first of __step or __test. */
  function report(node: Node, changed?: Node): string {
    const indexes = indexesAround(node);
    const name = changed?.getText().replace(/\s+|!/g, "") ?? node.getText().replace(/\s+/g, " ");
    const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const id = sites.push({ line, owner: ownerOf(node), name, indexes }) - 1;
    const read = changed ? [name, ...indexes] : indexes;
    return [id, ...read.map((each) => `() => ${each}`)].join(", ");
  }

  function visitTest(condition: Node): void {
    insertions.push([condition.getStart(), "__test(("]);
    visit(condition);
    insertions.push([condition.end, `), ${report(condition)})`]);
  }

  function visit(node: Node): void {
    const target = isOwnCounter(node) ? undefined : targetOf(node);
    const item = target && ts.isElementAccessExpression(target) ? target : undefined;
    const changed = (target ? wholesOf(target) : ownerChangedBy(node)).filter(isPlain);
    const id = sites.length;
    const endings = changed.map((each) => `, ${report(node, each)})`);
    if (changed.length > 0) insertions.push([node.getStart(), "__step(".repeat(changed.length)]);

    const isPattern = target && !item && !isPlain(target);
    const test = ts.isIfStatement(node) && indexesAround(node).length > 0 && node.expression;
    node.forEachChild((child) => {
      if (child === test) return visitTest(child);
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
