import type * as TypeScript from "typescript";
import { typescript } from "../core/typescript";

const LAPS_A_REPORT = 1024;

/**
 * Two changes that keep the meaning of the student's code. A loop reports its line once it has
 * gone round many times, so that an endless one can be named. A #private name becomes a plain
 * one, so that a probe can see what an object stores.
 */
export function instrument(
  file: TypeScript.SourceFile,
  context: TypeScript.TransformationContext,
): TypeScript.SourceFile {
  const ts = typescript();
  const make = ts.factory;

  function visit(node: TypeScript.Node): TypeScript.Node {
    if (ts.isPrivateIdentifier(node)) {
      const name = `__private_${node.text.slice(1)}`;
      const isBeforeIn = ts.isBinaryExpression(node.parent);
      return isBeforeIn ? make.createStringLiteral(name) : make.createIdentifier(name);
    }
    // A label must stay right in front of its loop.
    if (ts.isIterationStatement(node, false) && !ts.isLabeledStatement(node.parent)) {
      return countingLaps(node);
    }
    return ts.visitEachChild(node, visit, context);
  }

  /** Builds: { let laps = 0; LOOP { ++laps % 1024 || __longLoop(LINE, laps); BODY } } */
  function countingLaps(loop: TypeScript.IterationStatement): TypeScript.Node {
    const laps = make.createIdentifier("__laps");
    const line = file.getLineAndCharacterOfPosition(loop.getStart(file)).line + 1;
    const report = make.createExpressionStatement(
      make.createLogicalOr(
        make.createModulo(
          make.createPrefixIncrement(laps),
          make.createNumericLiteral(LAPS_A_REPORT),
        ),
        make.createCallExpression(make.createIdentifier("__longLoop"), undefined, [
          make.createNumericLiteral(line),
          laps,
        ]),
      ),
    );
    const zero = make.createVariableDeclaration(
      laps,
      undefined,
      undefined,
      make.createNumericLiteral(0),
    );
    return make.createBlock([
      make.createVariableStatement(
        undefined,
        make.createVariableDeclarationList([zero], ts.NodeFlags.Let),
      ),
      ts.visitEachChild(
        loop,
        (child) =>
          child === loop.statement
            ? make.createBlock([report, visit(child) as TypeScript.Statement], true)
            : visit(child),
        context,
      ),
    ]);
  }

  return ts.visitEachChild(file, visit, context);
}
