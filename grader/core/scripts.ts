import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./files";
import { generated } from "./generated";
import { compilerOptions, typescript } from "../submission/typescript";

const codeByModule = new Map(Object.entries(generated?.scripts ?? {}));

/**
 * The JavaScript of one of our own modules, such as "tests/probes", to run where no file can be
 * imported: in the sandbox, a thread or a page.
 */
export function codeOf(module: string): string {
  let code = codeByModule.get(module);
  if (code === undefined) {
    const source = readFileSync(join(ROOT, `${module}.ts`), "utf8");
    code = typescript().transpile(source, { ...compilerOptions(), removeComments: true });
    codeByModule.set(module, code);
  }
  return code;
}
