// A student's `npm test [STAGE]`.
const { existsSync, realpathSync } = require("node:fs");
const inspector = require("node:inspector");
const { join } = require("node:path");

const FLAGS = ["--watch", "--coverage"];
const args = process.argv.slice(2);
const stages = args.filter((arg) => !FLAGS.includes(arg));
const [watch, coverage] = FLAGS.map((flag) => args.includes(flag));
const root = join(__dirname, "..");
// In the kit, the grader is still source, and the usual name is taken by the kit's own tests.
const isKit = existsSync(join(root, "vitest.starter.config.mts"));

async function checkOnce() {
  if (isKit) require("ts-node").register();
  const grader = join(root, "grader", isKit ? "entries/template-cli" : "generated");
  const { result, screen } = await require(grader).checkOwnWork(stages[0], process.stdout.isTTY);
  process.stdout.write(screen);
  process.exitCode = result.score === result.maxScore ? 0 : 1;
}

/** Watching, coverage and the debugger are vitest's. It would take the stage for a file's name. */
async function checkInVitest() {
  if (/[#%?]/.test(root)) {
    throw new Error("This needs a path with no #, % or ? in it. Move or rename this folder.");
  }
  process.env.CHECKS_STAGE = stages[0] ?? "";
  process.env.CHECKS_TERMINAL = process.stdout.isTTY ? "yes" : "";
  process.env.CHECKS_WATCH = watch ? "yes" : "";
  process.env.CHECKS_COVERAGE = coverage ? "yes" : "";
  const config = join(root, isKit ? "vitest.starter.config.mts" : "vitest.config.mts");
  const { startVitest } = await import("vitest/node");
  await startVitest("test", [], { root, config, watch, coverage: { enabled: coverage } });
}

// VS Code gives the drive letter in lower case, and vitest would then be loaded twice.
const realName = realpathSync.native(__filename);
if (realName !== __filename) {
  require(realName);
} else if (stages.length > 1 || stages[0]?.startsWith("-")) {
  console.log("Usage: npm test [STAGE], such as: npm test 3b");
  process.exitCode = stages[0] === "--help" ? 0 : 2;
} else {
  (watch || coverage || inspector.url() ? checkInVitest() : checkOnce()).catch((error) => {
    console.log(error.message);
    process.exitCode = 1;
  });
}
