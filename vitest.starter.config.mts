import { defineConfig } from "vitest/config";
import { OneScreen } from "./tests/runner/reporter.mjs";

const CHECKS = "tests/wordle.test.mts";

export default defineConfig({
  test: {
    include: [CHECKS],
    reporters: [new OneScreen(Boolean(process.env.WORDLE_WATCH))],
    // The file is read, not imported, so vitest cannot know that the checks depend on it.
    watchTriggerPatterns: [{ pattern: /wordle\.ts$/i, testsToRun: () => CHECKS }],
    // A pause at a breakpoint is no failure, and the sandbox has time limits of its own.
    testTimeout: 0,
    experimental: { fsModuleCache: true },
    coverage: { include: ["starter/Wordle.ts"], reporter: ["text", "html"], reportOnFailure: true },
  },
});
