// Each flaw has its whole report stored beside it, so that a change of wording is a diff to review.
// To write the reports anew: npx vitest run flawed -u

import { expect, test } from "vitest";
import { FLAWS, FLAWED_FOLDER, flawed, reportOn } from "./submissions";

test.each(FLAWS)("%s", async (name) => {
  await expect(await reportOn(flawed(name))).toMatchFileSnapshot(`${FLAWED_FOLDER}/${name}.txt`);
});
