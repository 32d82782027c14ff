import type * as TypeScript from "typescript";
import type { Branch } from "../core/probe";
import { typescript } from "./typescript";

/**
 * Instruments a file for branch coverage. Each branch sets `__ran[N] = 1`, and the module exports
 * that list and the branches.
 */
export function withCoverage(
  source: TypeScript.SourceFile,
  context: TypeScript.TransformationContext,
): TypeScript.SourceFile {
  const ts = typescript();
  const make = ts.factory;
  const branches: Branch[] = [];
  const ran = make.createIdentifier("__ran");
  const lineAt = (position: number): number =>
    source.getLineAndCharacterOfPosition(position).line + 1;
  let current = -1;

  function endsInJump(statement: TypeScript.Statement | undefined): boolean {
    if (statement && ts.isBlock(statement)) return endsInJump(statement.statements.at(-1));
    return (
      !!statement && (ts.isBreakOrContinueStatement(statement) || ts.isReturnStatement(statement))
    );
  }

  /** What follows an `if` that can jump away is a branch too. */
  function covered(
    statements: readonly TypeScript.Statement[],
    parent: number,
  ): TypeScript.Statement[] {
    const outer = current;
    current = parent;
    const all = statements.flatMap((statement, i) => {
      const before = statements[i - 1];
      const mayBeSkipped = before && ts.isIfStatement(before) && endsInJump(before.thenStatement);
      // A guard that only throws is meant never to run.
      if ((i > 0 && !mayBeSkipped) || ts.isThrowStatement(statement)) return [visit(statement)];
      const [first, last] = [statement.getStart(source), statements[statements.length - 1].end];
      current = branches.push({ first: lineAt(first), last: lineAt(last), parent: current }) - 1;
      const slot = make.createElementAccessExpression(ran, current);
      const note = make.createAssignment(slot, make.createNumericLiteral(1));
      return [make.createExpressionStatement(note), visit(statement)];
    });
    current = outer;
    return all as TypeScript.Statement[];
  }

  function visit(node: TypeScript.Node): TypeScript.Node {
    // It has no code, and one that lacks its type would make visitEachChild throw.
    if (ts.isIndexSignatureDeclaration(node)) return node;
    const { parent } = node;
    const isBody = ts.isIfStatement(parent) || ts.isIterationStatement(parent, false);
    if (ts.isBlock(node) && (isBody || ts.isFunctionLike(parent)))
      return make.updateBlock(node, covered(node.statements, isBody ? current : -1));
    if (!ts.isIfStatement(node)) return ts.visitEachChild(node, visit, context);
    const arm = (it: TypeScript.Statement): TypeScript.Statement =>
      ts.isBlock(it) ? (visit(it) as TypeScript.Block) : make.createBlock(covered([it], current));
    const condition = visit(node.expression) as TypeScript.Expression;
    const { thenStatement, elseStatement } = node;
    return make.updateIfStatement(
      node,
      condition,
      arm(thenStatement),
      elseStatement && arm(elseStatement),
    );
  }

  const file = ts.visitEachChild(source, visit, context);
  const exported = (name: string, value: TypeScript.Expression): TypeScript.Expression =>
    make.createAssignment(
      make.createPropertyAccessExpression(make.createIdentifier("exports"), name),
      value,
    );
  const zeros = make.createArrayLiteralExpression(branches.map(() => make.createNumericLiteral(0)));
  const declaration = make.createVariableDeclaration(
    ran,
    undefined,
    undefined,
    exported("__ran", zeros),
  );
  return make.updateSourceFile(file, [
    make.createVariableStatement(
      undefined,
      make.createVariableDeclarationList([declaration], ts.NodeFlags.Const),
    ),
    make.createExpressionStatement(
      exported("__branches", make.createStringLiteral(JSON.stringify(branches))),
    ),
    ...file.statements,
  ]);
}
