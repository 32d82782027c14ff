import { existsSync, readFileSync } from "node:fs";
import type * as TypeScript from "typescript";
import { typescript } from "./typescript";

export function compilerOptions(): TypeScript.CompilerOptions {
  const ts = typescript();
  // CommonJS also turns import() into require(), so that no real import is left to call.
  return { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS, strict: true };
}

export function transpile(source: string): string {
  const options = { ...compilerOptions(), removeComments: true };
  return typescript().transpileModule(source, { compilerOptions: options }).outputText;
}

const codeByModule = new Map<string, string>();

/** The JavaScript of one of our own modules, named without its ending, for the child to run. */
export function codeOf(module: string): string {
  const code =
    codeByModule.get(module) ??
    (existsSync(`${module}.js`)
      ? readFileSync(`${module}.js`, "utf8")
      : transpile(readFileSync(`${module}.ts`, "utf8")));
  codeByModule.set(module, code);
  return code;
}
