// The key holds the answers of the solution and of the known mistakes, so that no check needs a
// scorer. It does not depend on the seed.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Example } from "../../../tests/examples";
import { readText, ROOT, writeWhole } from "../../core/files";
import type { Mistake } from "../../core/result";

/** Five-letter pairs, packed end to end: a hundred thousand records would be slow to load. */
export interface PairTable {
  /** Twelve characters each, such as "abbcb/cdbbe~". */
  pairs: string;
  /** In base 64, one byte each: an index into the key's `allMarks`. */
  marks: string;
  naive: string;
}

export interface Key {
  /** A hash of the files that the key and the checks are made from. */
  sources: string;
  allMarks: string[];
  /** The patterns of each group, simplest first. `traits` has two bytes each, in base 64. */
  groups: (PairTable & { traits: string })[];
  /** One pair of real words for each pattern that has any, from the simplest to the hardest. */
  realPairs: PairTable[];
  otherLengths: Example[];
  /** `exposedBy` has one bit for each pattern, in base 64. It is null if stage 3d leaves it out. */
  mistakes: (Mistake & { signature: string; exposedBy: string | null })[];
  starter: string;
}

export const KEY_FILE = "grader/hidden/key.json.gz";

/** The bundle has no solution to build from, and uses the key that it came with. */
export async function loadKey(build: (sources: string) => Promise<Key>): Promise<Key> {
  const path = join(ROOT, KEY_FILE);
  const read = (): Key =>
    JSON.parse(gunzipSync(readFileSync(path), { chunkSize: 2 ** 22 }).toString());
  if (!existsSync(join(ROOT, "solution"))) return read();

  const sources = hashSources();
  try {
    const stored = read();
    if (stored.sources === sources) return stored;
  } catch {
    // Absent or damaged, which a rebuild mends too.
  }
  const key = await build(sources);
  writeWhole(path, gzipSync(JSON.stringify(key)));
  return key;
}

function hashSources(): string {
  const inFolder = (folder: string): string[] =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => /(?<!\.test)\.(ts|txt)$/.test(name))
      .map((name) => `${folder}/${name.replaceAll("\\", "/")}`);
  const files = [
    "solution/Wordle.ts",
    "starter/words.txt",
    ...inFolder("tests"),
    ...inFolder("grader/hidden"),
  ];
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(readText(join(ROOT, file)));
  return hash.digest("hex");
}
