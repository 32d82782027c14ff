import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "../../core/settings";
import { handoutFor } from "../../release/handout";
import * as demoClass from "../../wordle/commands/demo-class";
import { DEMO_SETTINGS } from "../../wordle/demo-term";
import { wordle } from "../../wordle/kit";
import { csvRows, folder } from "../helpers";
import { run, settingsFile } from "./submissions";

test.runIf(process.env.SLOW_TESTS)(
  "demo:class shows holds, late work, marking and copies",
  async () => {
    const root = folder();
    const { status, out } = await run(demoClass, ["--out", root]);
    expect(out).toMatch(/1 missing[^]*5 held[^]*left to mark[^]*earlier commit[^]*on the branch/);
    const sheet = (name) => csvRows(readFileSync(join(root, name), "utf8"));
    expect(sheet("grades.csv").filter((row) => row.days_late !== "0")).toHaveLength(3);
    expect(sheet("copies.csv")).toMatchObject([{ usernames: "student-08 student-28" }]);
    const { students } = JSON.parse(readFileSync(join(root, "quiz.json"), "utf8"));
    const [{ steps }] = students.find((it) => it.username === "student-01").questions;
    expect(readFileSync(join(root, "marking", "marker-1.html"), "utf8")).toContain(
      steps[0].slice(0, 8),
    );
    expect(status).toBe(0);
  },
);

test("demo:class writes only into a folder of its own", async () => {
  expect((await run(demoClass, ["--out", folder({ "mine.txt": "" })])).status).toBe(2);
});

test("with the demo's settings, the handout has the points by hand and says which push counts", async () => {
  const handout = await handoutFor(wordle, readSettings(settingsFile(DEMO_SETTINGS)));
  expect(handout).toMatch(
    /\| By hand \|[^]*Closing questions \| 0 \| 0 \| 5 \| 5 \|\n\| All \| 25 \| 75 \| 10 \| 110 \|/,
  );
  expect(handout).toMatch(/The deadline is 2026-02-05[^]*on time, the last one counts/);
});
