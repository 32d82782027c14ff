import { join } from "node:path";
import { hashOf } from "../core/hash";
import { readText, ROOT } from "../core/files";
import { generated } from "../core/generated";
import type { SuiteName } from "../core/result";
import type { Settings } from "../core/settings";
import { CHILD_MODULES } from "../sandbox/protocol";
import type { SuiteSource } from "../engine/assignment";

const ENGINE = ["grader/workers/pool", "grader/workers/worker", ...Object.values(CHILD_MODULES)];

/** A hash of all that can change a file's result. */
export async function checksHash(
  source: SuiteSource,
  suite: SuiteName,
  { seed, points }: Settings,
): Promise<string> {
  const sources = generated?.sourceHashes[suite] ?? (await sourceHash(source));
  return hashOf(JSON.stringify([sources, seed, Object.entries(points).sort()]));
}

const known = new WeakMap<SuiteSource, string>();

/** Code is hashed as the bundler gives it, so that a comment or a new layout changes nothing. */
export async function sourceHash(source: SuiteSource): Promise<string> {
  let hash = known.get(source);
  if (hash) return hash;
  const { build } = await import("rolldown");
  const { output } = await build({
    cwd: ROOT,
    input: Object.fromEntries(
      [...ENGINE, ...source.modules].map((module, i) => [i, join(ROOT, `${module}.ts`)]),
    ),
    platform: "node",
    external: ["rolldown"],
    write: false,
    output: { minify: { compress: false, mangle: false }, comments: false },
  });
  const code = output.map((chunk) => (chunk.type === "chunk" ? chunk.code : "")).sort();
  const data = source.data.map((path) => readText(join(ROOT, path)));
  const compiler = JSON.parse(readText(join(ROOT, "package.json"))).devDependencies.typescript;
  known.set(source, (hash = hashOf(JSON.stringify([code, data, compiler]))));
  return hash;
}
