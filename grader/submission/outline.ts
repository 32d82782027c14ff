// What a file says without being run: its names.

import type * as TypeScript from "typescript";
import { typescript } from "./typescript";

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
