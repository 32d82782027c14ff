// What goes into the grader bundle: every check, compiled, and nothing that answers them.

import type { Settings } from "../core/settings";
import { GENERATED_MODULE } from "./bundler";
import type { Builds } from "./builds";
import { compilerFiles } from "./compiler-files";
import { contentsOf, copies, settingsFile, type Files } from "./contents";
import type { KitAssignment } from "./kit-assignment";

export async function bundleFiles(
  { release }: KitAssignment,
  settings: Settings,
  builds: Builds,
): Promise<Files> {
  return new Map<string, string | Buffer>([
    ...contentsOf(release.bundle),
    ...copies(["LICENSE", ...release.bundleData]),
    ...builds.bundle,
    ...(await compilerFiles()),
    settingsFile(settings),
    ["index.js", `require("./${GENERATED_MODULE}.js");\n`],
    // Or a package.json further up could make Node read these files as ES modules.
    ["package.json", '{ "private": true, "type": "commonjs" }\n'],
  ]);
}
