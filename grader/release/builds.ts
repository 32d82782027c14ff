// The code of the template and of the bundle. The package has no bundler, so it carries both.

import { join, posix } from "node:path";
import { readJson, ROOT } from "../core/files";
import { generated, GENERATED_FOLDER } from "../core/generated";
import { bundled, GENERATED_MODULE } from "./bundler";
import { below, copies, read } from "./contents";
import { modulesImportedBy, typesOf, withBundledImports } from "./given-code";
import type { KitAssignment } from "./kit-assignment";

export const BUILDS_FILE = `${GENERATED_FOLDER}/builds.json`;

export interface Builds {
  template: [string, string][];
  bundle: [string, string][];
  /** What the module graphs give away. Each is one sentence. */
  leaks: string[];
}

const isCode = (path: string): boolean => /\.m?ts$/.test(path);

export async function builds(assignment: KitAssignment): Promise<Builds> {
  if (generated) return readJson(join(ROOT, BUILDS_FILE)) as Builds;
  const { suites, release } = assignment;

  // A .js there is what a stray run of tsc has left, and might be of a finished file.
  const given = ["tests", posix.dirname(assignment.file)]
    .flatMap(below)
    .filter((path) => !/\.m?js$/.test(path));
  const imported = modulesImportedBy(given.filter(isCode));
  const library = imported.filter((module) => module.startsWith("grader/"));
  // The public checks are built in too: compiling tests/ would double the time of each npm test.
  const template = await bundled({
    entries: [...new Set(["grader/entries/template-cli", ...library])],
    scripts: (await suites.public.load(0)).probeFiles,
    suites: { public: suites.public },
  });
  const { probeFiles } = await suites.full.load(0);
  const bundle = await bundled({
    entries: ["grader/entries/bundle-cli"],
    scripts: probeFiles,
    suites,
  });

  const inTemplate = [...imported.map((module) => `${module}.ts`), ...template.graph];
  const isSecret = (path: string): boolean =>
    release.secretModules.some((it) => path.startsWith(it));
  const isForStudents = (path: string): boolean =>
    given.includes(path) ||
    (path.startsWith("grader/") && !path.startsWith("grader/hidden/") && !isSecret(path));
  const leaks = [
    ...inTemplate
      .filter((path) => !isForStudents(path))
      .map((path) => `the template imports ${path}, which must stay in the kit`),
    ...bundle.graph
      .filter(isSecret)
      .map((path) => `the bundle imports ${path}, which must stay in the kit`),
    ...(await release.findLeaks(
      new Map(copies([...new Set([...template.graph, ...bundle.graph])])),
    )),
  ];
  return {
    template: [
      ...given.map((path): [string, string] => [
        path,
        isCode(path) ? withBundledImports(path) : read(path),
      ]),
      ...template.files,
      [`${GENERATED_MODULE}.d.ts`, typesOf(library)],
    ],
    bundle: bundle.files,
    leaks,
  };
}
