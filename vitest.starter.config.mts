import { defineConfig } from "vitest/config";
import type { Reporter } from "vitest/node";

const CHECKS = "tests/wordle.test.mts";
const WORK = "starter/Wordle.ts";

/** Prints the one screen that the tests hand over, in place of vitest's list. */
const oneScreen: Reporter = {
  onTestRunEnd(modules, errors) {
    const isWatching = Boolean(process.env.CHECKS_WATCH);
    if (isWatching) console.clear();
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const screen = tests.map((test) => (test.meta() as { screen?: string }).screen).find(Boolean);
    const [error] = [...modules.flatMap((module) => module.errors()), ...errors];
    process.stdout.write(screen ?? `${error?.message ?? "No check ran."}\n`);
    if (isWatching) process.stdout.write(`\nSave ${WORK} to run again. Press Ctrl+C to stop.\n`);
  },
};

export default defineConfig({
  // TypeScript first, in case a run of tsc has left JavaScript beside it.
  resolve: { extensions: [".ts", ".mts", ".js"] },
  test: {
    include: [CHECKS],
    reporters: [oneScreen],
    // The file is read, not imported, so vitest cannot know that the checks depend on it.
    watchTriggerPatterns: [{ pattern: /starter[\\/][^\\/]+\.ts$/i, testsToRun: () => CHECKS }],
    // A pause at a breakpoint is no failure, and the sandbox has time limits of its own.
    testTimeout: 0,
    server: { deps: { external: [/grader[\\/]\w+[\\/][\w-]+\.js$/] } },
    coverage: { include: [WORK], reporter: ["text", "html"], reportOnFailure: true },
  },
});
