// Writes a release, and overwrites nothing but its own untouched files.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/errors";
import { isRecord, readJson, writeWhole } from "../core/files";
import type { Files } from "./contents";

/** Has the hash of each file that the last release wrote. */
const MANIFEST = "release.json";

const hashOf = (content: string | Buffer): string =>
  createHash("sha256").update(content).digest("hex");

export function writeRelease(out: string, folders: Record<string, Files>): void {
  const files: Files = new Map(
    Object.entries(folders).flatMap(([name, inside]) =>
      [...inside].map(([path, content]) => [`${name}/${path}`, content] as const),
    ),
  );
  const hashes = Object.fromEntries([...files].map(([path, content]) => [path, hashOf(content)]));
  const earlier = earlierRelease(out, Object.keys(folders));

  for (const path of Object.keys({ ...earlier, ...hashes }).filter((each) =>
    existsSync(join(out, each)),
  )) {
    const now = hashOf(readFileSync(join(out, path)));
    if (now !== earlier[path] && now !== hashes[path]) {
      throw new InputError(
        `${join(out, path)} is not as release wrote it. Move it away, or choose another --out.`,
      );
    }
  }

  const save = (listed: object): void =>
    writeWhole(join(out, MANIFEST), `${JSON.stringify({ format: 1, files: listed }, null, 2)}\n`);
  // First too, so that a release that is cut short can be run again.
  save({ ...hashes, ...earlier });
  for (const path of Object.keys(earlier))
    if (!files.has(path)) rmSync(join(out, path), { force: true });
  for (const [path, content] of files) writeWhole(join(out, path), content);
  save(hashes);
}

function earlierRelease(out: string, folders: string[]): Record<string, unknown> {
  if (existsSync(out) && !statSync(out).isDirectory())
    throw new InputError(`${out} is a file, not a folder.`);
  const manifest = existsSync(join(out, MANIFEST)) ? readJson(join(out, MANIFEST)) : { files: {} };
  if (!isRecord(manifest) || !isRecord(manifest.files)) {
    throw new InputError(
      `${join(out, MANIFEST)} was not written by release. Choose another --out.`,
    );
  }
  const listed = Object.keys(manifest.files);
  for (const name of folders) {
    const folder = join(out, name);
    const isInUse =
      existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0);
    if (
      isInUse &&
      !listed.some((path) => path.startsWith(`${name}/`) && existsSync(join(out, path)))
    ) {
      throw new InputError(
        `${folder} was not written by release, so it is left alone. Choose another --out.`,
      );
    }
  }
  return manifest.files;
}
