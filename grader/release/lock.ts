// The student's package.json and lock file, cut from the kit's so that the versions are the same.

import { read } from "./contents";

const TOOLS = ["@types/node", "@vitest/coverage-v8", "ts-node", "typescript", "vite", "vitest"];
const NODE = "node -r ./scripts/ready.js";
const SCRIPTS = {
  test: `${NODE} scripts/test.js`,
  "test:watch": `${NODE} scripts/test.js --watch`,
  coverage: `${NODE} scripts/test.js --coverage`,
  play: `${NODE} -r ts-node/register starter/play.ts`,
  explore: `${NODE} -r ts-node/register starter/explore.ts`,
};

type Versions = Record<string, string>;

interface Locked {
  dependencies?: Versions;
  devDependencies?: Versions;
  optionalDependencies?: Versions;
  peerDependencies?: Versions;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
  engines?: Versions;
  resolved?: string;
}

export function studentPackage(): [string, string][] {
  const packages: Record<string, Locked> = JSON.parse(read("package-lock.json")).packages;
  const needed = new Set<string>();

  /** As Node does: in the nearest node_modules, from the inside out. */
  function need(name: string, from: string): void {
    const path = `${from}${from && "/"}node_modules/${name}`;
    if (!packages[path])
      return from ? need(name, from.replace(/\/?node_modules\/(@[^/]+\/)?[^/]+$/, "")) : undefined;
    if (needed.has(path)) return;
    needed.add(path);
    const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta } =
      packages[path];
    const peers = Object.keys(peerDependencies ?? {}).filter(
      (peer) => !peerDependenciesMeta?.[peer]?.optional,
    );
    for (const next of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers])
      need(next, path);
  }
  TOOLS.forEach((tool) => need(tool, ""));

  const { devDependencies: all = {}, engines } = packages[""];
  const root = {
    name: "wordle",
    engines,
    devDependencies: Object.fromEntries(TOOLS.map((tool) => [tool, all[tool]])),
  };
  // Without addresses, the lock file works with whichever registry a student has.
  const kept = [...needed].sort().map((path) => [path, { ...packages[path], resolved: undefined }]);
  const lock = {
    name: root.name,
    lockfileVersion: 3,
    requires: true,
    packages: { "": root, ...Object.fromEntries(kept) },
  };
  const manifest = {
    name: root.name,
    private: true,
    type: "commonjs",
    engines,
    scripts: SCRIPTS,
    devDependencies: root.devDependencies,
  };
  return [
    ["package.json", `${JSON.stringify(manifest, null, 2)}\n`],
    ["package-lock.json", `${JSON.stringify(lock, null, 2)}\n`],
  ];
}
