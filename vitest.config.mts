import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["grader/test/**/*.test.ts"],
    // No test is about speed. The limit only ends one that is stuck.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    slowTestThreshold: 30_000,
    maxWorkers: "100%",
    restoreMocks: true,
    coverage: {
      include: ["grader/**/*.ts"],
      exclude: ["grader/test/**"],
      reporter: [["text", { skipFull: true }]],
      thresholds: { lines: 90 },
    },
  },
});
