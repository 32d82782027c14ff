// The assignment as it now is, with whatever its instructor has changed.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readSettings } from "../core/settings";
import { makeStarter } from "../release/make-starter";
import { faultsOfAssignment } from "../release/prove";
import { wordle } from "../wordle/kit";
import { workerInThisProcess } from "./helpers";

const solution = readFileSync(wordle.solution, "utf8");

test("the committed starter is fresh (if not: npm run starter)", () => {
  expect(readFileSync(wordle.file, "utf8")).toBe(makeStarter(solution));
});

test("the probes work, the solution has full marks, and the starter has started nothing", async () => {
  const setup = {
    settings: readSettings(wordle.settings),
    suite: "full",
    checksHash: "",
    isolation: null,
  };
  expect(await faultsOfAssignment(setup, () => workerInThisProcess(wordle), solution)).toEqual([]);
});
