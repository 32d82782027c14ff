// Each flaw has its whole report stored beside it, so that a change of wording is a diff to review.
// To write the reports anew: SLOW_TESTS=1 npx vitest run flawed -u

import { expect, test } from "vitest";
import { some } from "../some";
import { FLAWS, FLAWED_FOLDER, flawed, reportOn } from "./submissions";

test.each(some(FLAWS, 12))("%s", async (name) => {
  await expect(await reportOn(flawed(name))).toMatchFileSnapshot(`${FLAWED_FOLDER}/${name}.txt`);
});
