// tests/ and starter/ reach the student as source. What they import from grader/ is bundled, so
// those imports are pointed at the build, which gets one file of types.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { ROOT } from "../core/files";
import { typescript } from "../submission/typescript";
import { GENERATED_MODULE } from "./bundler";
import { read } from "./contents";

interface Import {
  /** From the root, without its ending. */
  module: string;
  /** Where its name lies in the text, between the quotes. */
  start: number;
  end: number;
}

function importsOf(path: string, text: string): Import[] {
  return typescript()
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .map(({ fileName, pos }) => ({
      module: posix.join(posix.dirname(path), fileName).replace(/\.m?[jt]s$/, ""),
      start: pos + 1,
      end: pos + 1 + fileName.length,
    }));
}

const isGraders = ({ module }: Import): boolean => module.startsWith("grader/");

/** Every module that these files import, for its types or its values. */
export function modulesImportedBy(paths: string[]): string[] {
  const modules = paths.flatMap((path) => importsOf(path, read(path))).map(({ module }) => module);
  return [...new Set(modules)].sort();
}

export function withBundledImports(path: string): string {
  const text = read(path);
  const target = posix.relative(posix.dirname(path), GENERATED_MODULE);
  return importsOf(path, text)
    .filter(isGraders)
    .reduceRight((all, { start, end }) => all.slice(0, start) + target + all.slice(end), text);
}

/** The declarations of these modules and of all that those mention, one after another. */
export function typesOf(modules: string[]): string {
  const ts = typescript();
  const wanted = new Set(modules);
  const statements = new Set<string>();
  for (const module of wanted) {
    const path = `${module}.ts`;
    if (!existsSync(join(ROOT, path))) continue;
    const { outputText } = ts.transpileDeclaration(read(path), { fileName: path });
    for (const each of importsOf(path, outputText)) wanted.add(each.module);
    const file = ts.createSourceFile(path, outputText, ts.ScriptTarget.Latest);
    for (const statement of file.statements) {
      const text = statement.getFullText(file).trim();
      if (importsOf(path, text).length === 0) statements.add(text);
    }
  }
  return `${[...statements].join("\n")}\n`;
}
