// A student's `npm test [STAGE]`. Vitest would take the stage for the name of a file.
const { existsSync } = require("node:fs");
const { join } = require("node:path");

const FLAGS = ["--watch", "--coverage"];
const args = process.argv.slice(2);
const stages = args.filter((arg) => !FLAGS.includes(arg));
const [watch, coverage] = FLAGS.map((flag) => args.includes(flag));

async function main() {
  if (stages.length > 1 || stages[0]?.startsWith("-")) {
    console.log("Usage: npm test [STAGE], such as: npm test 3b");
    process.exitCode = stages[0] === "--help" ? 0 : 2;
    return;
  }
  process.env.WORDLE_STAGE = stages[0] ?? "";
  process.env.WORDLE_TERMINAL = process.stdout.isTTY ? "yes" : "";
  process.env.WORDLE_WATCH = watch ? "yes" : "";
  process.env.WORDLE_COVERAGE = coverage ? "yes" : "";

  const root = join(__dirname, "..");
  // In the kit, the usual name is taken by the kit's own tests.
  const config = ["vitest.starter.config.mts", "vitest.config.mts"]
    .map((name) => join(root, name))
    .find(existsSync);
  const { startVitest } = await import("vitest/node");
  await startVitest("test", [], { root, config, watch, coverage: { enabled: coverage } });
}

void main();
