// The bundle and the package carry the TypeScript compiler, so that they need nothing installed.

import { readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { ROOT } from "../core/files";
import { generated } from "../core/generated";
import { compilerPath, typescript, VENDORED_COMPILER } from "../core/typescript";
import { below } from "./contents";

const FOLDER = posix.dirname(VENDORED_COMPILER);
const LIBRARY = "lib.es2023.d.ts";

export async function compilerFiles(): Promise<[string, Buffer][]> {
  if (generated) return below(FOLDER).map((path) => [path, readFileSync(join(ROOT, path))]);

  const { minifySync } = await import("rolldown/utils");
  const source = readFileSync(compilerPath(), "utf8");
  // Node reads it in every run, and reads less of it this way.
  const { code } = minifySync("typescript.js", source, { compress: false, mangle: true });
  const notices = ["LICENSE.txt", "ThirdPartyNoticeText.txt"].map((name): [string, Buffer] => [
    `${FOLDER}/${name}`,
    readFileSync(join(dirname(compilerPath()), "..", name)),
  ]);
  return [
    [VENDORED_COMPILER, Buffer.from(code)],
    [`${FOLDER}/${LIBRARY}`, Buffer.from(wholeLibrary())],
    ...notices,
  ];
}

/** The types of the built-ins, which the compiler has in some sixty files, in its own order. */
function wholeLibrary(): string {
  const ts = typescript();
  const printer = ts.createPrinter({ removeComments: true });
  return ts
    .createProgram([join(dirname(compilerPath()), LIBRARY)], { lib: [LIBRARY], types: [] })
    .getSourceFiles()
    .flatMap((file) =>
      file.statements.map((it) => printer.printNode(ts.EmitHint.Unspecified, it, file)),
    )
    .join("\n");
}
