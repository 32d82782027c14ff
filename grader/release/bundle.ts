// What goes into the grader bundle: every check, compiled, and no scorer.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../core/files";
import { KEY_FILE } from "../hidden/key/key";
import type { Settings } from "../core/settings";
import { below, compiled, copies, read, vendoredCompiler, type Files } from "./contents";
import { settingsFile, sharedGraderFiles } from "./template";

const SCORER_FILES = ["grader/hidden/mistakes.ts", "grader/hidden/build-key.ts"];

/** The key on disk must be fresh. */
export function bundleFiles(settings: Settings): Files {
  const checks = [...below("tests"), ...below("grader/hidden")].filter(
    (path) => !SCORER_FILES.includes(path) && !path.startsWith("tests/runner/"),
  );
  const own = (name: string): [string, string] => [name, read(`grader/release/bundle/${name}`)];
  return new Map<string, string | Buffer>([
    ...["action.yml", "autograder.py", "README.md"].map(own),
    ...copies(["LICENSE", "starter/words-NOTICE.txt"]),
    ...compiled([...sharedGraderFiles(), ...checks, "grader/plans.ts", "grader/bundle-cli.ts"]),
    ...vendoredCompiler(),
    settingsFile(settings),
    [KEY_FILE, readFileSync(join(ROOT, KEY_FILE))],
    ["index.js", 'require("./grader/bundle-cli");\n'],
    // Or a package.json further up could make Node read these files as ES modules.
    ["package.json", '{ "private": true, "type": "commonjs" }\n'],
  ]);
}
