// A release is put together in memory, so that it can be checked before any of it is written.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readText, ROOT } from "../core/files";
import { transpile } from "../core/scripts";
import { CACHE_NAME, compilerCache, compilerPath, VENDORED_COMPILER } from "../core/typescript";

/** By path, with "/" between folders. */
export type Files = Map<string, string | Buffer>;

export function read(path: string): string {
  return readText(join(ROOT, path));
}

/** The paths below one of the kit's folders that end in this way. */
export function below(folder: string, ending = /\.m?ts$/): string[] {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
    .filter((path) => ending.test(path))
    .sort();
}

export function copies(paths: string[]): [string, string][] {
  return paths.map((path) => [path, read(path)]);
}

export function compiled(paths: string[]): [string, string][] {
  return paths
    .filter((path) => path.endsWith(".ts"))
    .map((path) => [path.replace(/ts$/, "js"), transpile(read(path))]);
}

/** The compiler, the library that it checks types against, and its licence notices. */
export function vendoredCompiler(): [string, Buffer][] {
  const folder = dirname(compilerPath());
  const target = dirname(VENDORED_COMPILER);
  const noticeFolder = folder.startsWith(join(ROOT, "vendor")) ? folder : dirname(folder);
  const files = readdirSync(folder).filter((name) =>
    /^(typescript\.js|lib\.(es|decorators)(?!.*full).*\.d\.ts)$/.test(name),
  );
  const copy = (from: string, name: string): [string, Buffer] => [
    `${target}/${name}`,
    readFileSync(join(from, name)),
  ];
  return [
    ...files.map((name) => copy(folder, name)),
    [`${target}/${CACHE_NAME}`, compilerCache(read("starter/Wordle.ts"))],
    ...["LICENSE.txt", "ThirdPartyNoticeText.txt"].map((name) => copy(noticeFolder, name)),
  ];
}
