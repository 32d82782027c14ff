// A term on plain GitHub: release, distribute, a mended check, distribute again, collect, class and post.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import * as wholeClass from "../commands/class";
import * as collect from "../commands/collect";
import * as distribute from "../commands/distribute";
import * as post from "../commands/post";
import * as release from "../commands/release";
import * as contents from "../release/contents";
import { organization } from "./github/organization";
import { csvRows, folder } from "./helpers";
import { classicBug, finished, gradeText, run, settingsFile, written } from "./wordle/submissions";

test.runIf(process.env.SLOW_TESTS)(
  "30 students, with a pair and a latecomer, get their grades",
  async () => {
    const names = Array.from({ length: 30 }, (_, i) => `student-${i + 1}`);
    const homeOf = (name) => (names.indexOf(name) < 2 ? "wordle-pair" : `wordle-${name}`);
    const org = await organization({ members: names });
    const root = folder();
    const [released, roster, collected, grades] = ["release", "roster.csv", "in", "out"].map(
      (name) => join(root, name),
    );
    const config = ["--config", settingsFile({ deadline: "2027-02-05 23:59" })];
    const place = ["--org", "org", "--prefix", "wordle", "--roster", roster];
    async function command(module, ...args) {
      const ran = await run(module, args, org.env, { io: { clock: org.clock } });
      expect(ran.status, ran.err).toBe(0);
    }
    async function handOut(count) {
      const rows = names.slice(0, count).map((name, i) => `${name},${i < 2 ? homeOf(name) : ""}`);
      writeFileSync(roster, ["github_username,repository", ...rows].join("\n"));
      await command(
        release,
        "--out",
        released,
        "--grader-action",
        "org/wordle-grader@v1",
        ...config,
      );
      await command(distribute, released, ...place, "--yes");
    }

    await handOut(29);
    const work = [finished(), classicBug(), written("1", "2")];
    const workOf = (name) => work[Math.max(0, names.indexOf(name) - 1) % 3];
    org.today = "2027-02-04T12:00:00Z";
    // The last of these pushes nothing.
    for (const name of names.slice(1, 28))
      org.push(homeOf(name), { "starter/Wordle.ts": workOf(name) }, name);

    // After the deadline, so that a staff commit could be taken for a late push.
    org.today = "2027-02-06T12:00:00Z";
    const { read } = contents;
    vi.spyOn(contents, "read").mockImplementation(
      (path) => read(path) + (path === "tests/stage-1.ts" ? "// Mended.\n" : ""),
    );
    await handOut(30);
    org.today = "2027-02-06T13:00:00Z";
    org.push("wordle-student-30", { "starter/Wordle.ts": finished() }, "student-30");
    expect(org.texts("wordle-student-5")).toMatchObject({
      "starter/Wordle.ts": workOf("student-5"),
      "tests/stage-1.ts": expect.stringContaining("Mended"),
    });

    await command(collect, ...place, "--out", collected, ...config);
    await command(wholeClass, collected, "--out", grades, "--roster", roster, ...config);
    await command(post, grades, "--yes");

    const scores = new Map();
    for (const text of work) scores.set(text, (await gradeText(text)).score);
    const expected = [...names.slice(0, 28).map((name) => scores.get(workOf(name))), 0, 90];
    const rows = csvRows(readFileSync(join(grades, "grades.csv"), "utf8"));
    expect(rows).toMatchObject(
      names.map((username, i) => ({
        username,
        score: String(expected[i]),
        held: "",
        days_late: i === 29 ? "1" : "0",
      })),
    );
    for (const [i, name] of names.entries()) {
      expect(org.repositories.get(homeOf(name)).comments).toMatchObject([
        { body: expect.stringContaining(`${expected[i]} / 100`) },
      ]);
    }
    expect(org.limited).toBe(0);
  },
);
