// A student's `npm test [STAGE]`.
const { existsSync, realpathSync } = require("node:fs");
const { join } = require("node:path");

const FLAGS = ["--watch", "--coverage"];
const args = process.argv.slice(2);
const stages = args.filter((arg) => !FLAGS.includes(arg));
const [watch, coverage] = FLAGS.map((flag) => args.includes(flag));
const root = join(__dirname, "..");
// In the kit, the usual name is taken by the kit's own tests.
const config = ["vitest.starter.config.mts", "vitest.config.mts"]
  .map((name) => join(root, name))
  .find(existsSync);

async function check() {
  if (!existsSync(join(root, "tests/suite.ts")))
    throw new Error(
      "No check can run, since tests/suite.ts is gone. To get it back: git restore tests",
    );
  if (/[#%?]/.test(root)) return checkWithoutVitest();
  // Vitest itself would take the stage for a file's name.
  process.env.CHECKS_STAGE = stages[0] ?? "";
  process.env.CHECKS_TERMINAL ??= process.stdout.isTTY ? "yes" : "";
  process.env.CHECKS_COVERAGE = coverage ? "yes" : "";
  const { startVitest } = await import("vitest/node");
  await startVitest("test", [], { root, config, watch: false, coverage: { enabled: coverage } });
}

/** Vitest cannot load a file from such a path. */
async function checkWithoutVitest() {
  const limit =
    "Coverage and tests of your own need a path with no #, % or ? in it. Move or rename this folder.";
  if (coverage) throw new Error(limit);
  require("ts-node").register();
  const { checkOwnWork } = require(join(root, "grader/entries/template-cli"));
  const { publicSuite } = require(join(root, "tests/suite"));
  const report = await checkOwnWork(publicSuite, stages[0], process.stdout.isTTY);
  process.stdout.write(`${report.screen}\n${limit.replace(" Move", "\nMove")}\n`);
  process.send?.({ headline: report.headline, stageInHand: report.stageInHand });
  process.exitCode = report.result.status === "graded" && !report.stageInHand ? 0 : 1;
}

// VS Code gives the drive letter in lower case, and vitest would then be loaded twice.
const realName = realpathSync.native(__filename);
if (realName !== __filename) {
  require(realName);
} else if (stages.length > 1 || stages[0]?.startsWith("-")) {
  console.log("Usage: npm test [STAGE], such as: npm test 1");
  process.exitCode = stages[0] === "--help" ? 0 : 2;
} else if (watch) {
  require("./watch").watch(root, stages);
} else {
  check().catch((error) => {
    console.log(error.message);
    process.exitCode = 1;
  });
}
