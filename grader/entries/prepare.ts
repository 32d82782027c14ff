// npm runs this after installing and before packing. dist/ is the kit with its JavaScript beside
// its TypeScript, and with the compiler and the key, so that it runs with nothing else installed.

import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../core/errors";
import { ROOT, writeWhole } from "../core/files";
import { KEY_FILE } from "../hidden/key/key";
import { currentKey } from "../wordle/full-suite";
import { below, compiled, copies, vendoredCompiler } from "../release/contents";

async function prepare(): Promise<void> {
  await currentKey();
  const sources = ["grader", "solution", "starter", "tests", "scripts", ".github/student"]
    .flatMap((folder) => below(folder, /(\.(m?ts|js|json|txt|md|yml|py|css|html)|gitignore)$/))
    .filter((path) => !path.startsWith("grader/test/"));
  const files = [
    ...copies([
      ...sources,
      "ASSIGNMENT.md",
      "LICENSE",
      "package-lock.json",
      "vitest.starter.config.mts",
    ]),
    ...compiled(sources),
    ...vendoredCompiler(),
    [KEY_FILE, readFileSync(join(ROOT, KEY_FILE))] as const,
  ];
  const dist = join(ROOT, "dist");
  rmSync(dist, { recursive: true, force: true });
  for (const [path, content] of files) writeWhole(join(dist, path), content);
  chmodSync(join(dist, "grader", "cli.js"), 0o755);
}

prepare().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
