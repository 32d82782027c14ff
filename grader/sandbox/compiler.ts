import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";
import type * as TypeScript from "typescript";
import { ROOT } from "../files";

const load = createRequire(__filename);

/** The bundle and the package carry their own compiler. */
export const VENDORED_COMPILER = "vendor/typescript/typescript.js";

export function compilerPath(): string {
  const vendored = join(ROOT, VENDORED_COMPILER);
  return existsSync(vendored) ? vendored : load.resolve("typescript");
}

let loaded: typeof TypeScript | undefined;

/** Loading the compiler takes as long as grading, so it waits until it is needed. */
export function typescript(): typeof TypeScript {
  return (loaded ??= load(compilerPath()) as typeof TypeScript);
}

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

const callWork = new Script("globalThis[Symbol.for('work')]()");

/** A crafted file can keep the compiler busy for ever. Gives undefined after `ms`. */
export function withTimeLimit<T>(ms: number, work: () => T): T | undefined {
  Reflect.set(globalThis, Symbol.for("work"), work);
  try {
    return callWork.runInThisContext({ timeout: ms }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}
