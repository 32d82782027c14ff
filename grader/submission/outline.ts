// What a file says without being run: its names and its comments.

import type * as TypeScript from "typescript";
import type { Comment } from "../core/probe";
import { typescript } from "../core/typescript";

export function declaredNames(file: TypeScript.SourceFile): string[] {
  const ts = typescript();
  return file.statements.flatMap((statement) => {
    if (ts.isVariableStatement(statement)) {
      return statement.declarationList.declarations.map(({ name }) => name.getText(file));
    }
    const isNamed = ts.isFunctionDeclaration(statement) || ts.isClassDeclaration(statement);
    return isNamed && statement.name ? [statement.name.text] : [];
  });
}

export function commentsOf(file: TypeScript.SourceFile): Comment[] {
  const ts = typescript();
  const byPosition = new Map<number, Comment>();

  function add(position: number, constructorOf: string | null): void {
    if (byPosition.has(position)) return;
    const ranges = [
      ...(position > 0 ? (ts.getTrailingCommentRanges(file.text, position) ?? []) : []),
      ...(ts.getLeadingCommentRanges(file.text, position) ?? []),
    ];
    if (ranges.length === 0) return;
    const text = ranges
      .map(({ pos, end }) => file.text.slice(pos, end).replace(/\*\/$/, ""))
      .flatMap((comment) => comment.split("\n"))
      .map((line) =>
        line
          .trim()
          .replace(/^[/*]+/, "")
          .trim(),
      )
      .join("\n");
    byPosition.set(position, { text, constructorOf });
  }

  function visit(node: TypeScript.Node): void {
    if (ts.isConstructorDeclaration(node) && node.body) {
      const owner = node.parent.name?.text ?? null;
      add(node.pos, owner);
      add(node.body.statements.pos, owner);
    }
    if (ts.isStatement(node) || ts.isClassElement(node)) add(node.pos, null);
    ts.forEachChild(node, visit);
    if (ts.isBlock(node)) add(node.statements.end, null);
  }

  visit(file);
  add(file.endOfFileToken.pos, null);
  return [...byPosition.values()];
}
