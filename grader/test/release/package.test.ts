import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, spawn } from "../helpers";
import { classicBug, gradeText, settingsFile } from "../wordle/submissions";

test.runIf(process.env.SLOW_TESTS)(
  "the packed kit runs in an empty folder, with nothing else installed, and writes nothing into itself",
  async () => {
    const root = folder({ "package.json": "{}", "class/student-1/Wordle.ts": classicBug() });
    expect((await spawn("npm", ["pack", "--pack-destination", root])).status).toBe(0);
    const [tarball] = readdirSync(root).filter((name) => name.endsWith(".tgz"));
    expect(
      (await spawn("npm", ["install", "--offline", `./${tarball}`], { cwd: root })).status,
    ).toBe(0);
    expect(readdirSync(join(root, "node_modules")).filter((name) => name[0] !== ".")).toEqual([
      "wordle-kit",
    ]);

    const installed = join(root, "node_modules/wordle-kit");
    const times = () =>
      readdirSync(installed, { recursive: true }).map((path) => [
        path,
        statSync(join(installed, path)).mtimeMs,
      ]);
    const before = times();
    const kit = async (...args) =>
      (await spawn("npm", ["exec", "--offline", "--", "wordle-kit", ...args], { cwd: root })).out;
    expect(await kit("demo")).toContain("A known mistake");
    expect(
      JSON.parse(
        await kit(
          "grade",
          "class/student-1",
          "--format",
          "json",
          "--config",
          settingsFile({ seed: 3 }),
        ),
      ),
    ).toMatchObject({ score: (await gradeText(classicBug())).score, seed: 3 });
    expect(await kit("class", "class", "--out", "out")).toContain("1 graded");
    expect(await kit("release", "--out", "released")).toContain("Wrote");
    writeFileSync(join(root, "roster.csv"), "github_username\nstudent-1\n");
    expect(await kit("setup", "--org", "org", "--roster", "roster.csv")).toContain(
      "Next: npx wordle-kit distribute --yes",
    );
    expect(await kit("release")).toContain("through org/wordle-grader@v1");
    expect(await kit("class", "class", "--course", "course")).toContain("1 graded");
    expect(await kit("demo:class")).toContain("report.html");
    expect(await kit("explore", "GEESE", "SPEED")).toContain("GEESE");
    expect(times()).toEqual(before);
  },
);
