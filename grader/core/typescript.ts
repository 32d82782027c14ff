// Parsing the compiler's 9 MB takes longer than grading a file. V8 can save that work, but only
// for the very same Node. Any other one ignores what was saved, and is a little slower.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import type * as TypeScript from "typescript";
import { ROOT, writeWhole } from "./files";

const load = createRequire(__filename);

/** The bundle and the package carry their own compiler. */
export const VENDORED_COMPILER = "vendor/typescript/typescript.js";
export const CACHE_NAME = `parsed-${process.version}-${process.platform}-${process.arch}.cache`;

export function compilerPath(): string {
  const vendored = join(ROOT, VENDORED_COMPILER);
  return existsSync(vendored) ? vendored : load.resolve("typescript");
}

function evaluate(cachedData?: Buffer): { ts: typeof TypeScript; script: Script } {
  const filename = compilerPath();
  const source = `(function (module, require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  const module = { exports: {} as typeof TypeScript };
  script.runInThisContext()(module, load, filename, dirname(filename));
  return { ts: module.exports, script };
}

/** Holds the parts of the compiler that it takes to compile `sample`. */
export function compilerCache(sample: string): Buffer {
  const { ts, script } = evaluate();
  ts.transpile(sample, { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS });
  return script.createCachedData();
}

function loadCompiler(): typeof TypeScript {
  const path = compilerPath();
  const loadedByTsNode = load.cache[path];
  if (loadedByTsNode) return loadedByTsNode.exports;

  const cache = join(dirname(path), CACHE_NAME);
  const { ts, script } = evaluate(existsSync(cache) ? readFileSync(cache) : undefined);
  // The bundle and the package never write into their own folder.
  if (script.cachedDataRejected !== false && path !== join(ROOT, VENDORED_COMPILER)) {
    setImmediate(() => {
      try {
        writeWhole(cache, script.createCachedData());
      } catch {
        // A read-only node_modules only costs time.
      }
    });
  }
  return ts;
}

let loaded: typeof TypeScript | undefined;

export function typescript(): typeof TypeScript {
  return (loaded ??= loadCompiler());
}
