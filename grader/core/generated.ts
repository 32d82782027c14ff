// What the build works out once, since the template, the bundle and the package lack the source.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJson, ROOT } from "./files";

export const GENERATED_FOLDER = "grader/generated";
export const GENERATED_FACTS = `${GENERATED_FOLDER}/facts.json`;

export interface Facts {
  /** For `codeOf`, by module. */
  scripts: Record<string, string>;
  /** For `checksHash`, by suite. */
  sourceHashes: Record<string, string>;
}

const path = join(ROOT, GENERATED_FACTS);

/** Null in a clone of the kit. */
export const generated = existsSync(path) ? (readJson(path) as Facts) : null;
