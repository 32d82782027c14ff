// A course of several assignments.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assignmentFor, runKit } from "../../entries/kit";
import { toy } from "../fixtures/toy/assignment";
import { newCourse, wordsOf } from "../course/new-course";
import { at, clockAt, onShow, RIGHT, TEN } from "../course/term";
import { organization } from "../github/organization";
import { csvRows, folder, run, workerInThisProcess } from "../helpers";

const saying = (text) => expect.stringContaining(text);
const second = { ...toy, name: "sums-2", title: "More sums", isRoot: undefined };

/** The toy, and the toy again under a longer name. */
async function twoAssignments(roster, rules = {}) {
  const first = await newCourse(roster, { rules });
  const later = (line) => first.kit(line, undefined, second);
  expect((await later('setup --deadline "2027-02-05 23:59"')).out).toContain(
    "--yes --assignment sums-2",
  );
  const laterRows = () => csvRows(readFileSync(first.path("out/sums-2/grades/grades.csv")));
  return { first, later, laterRows };
}

test("each has its own column and its own repositories, though one prefix lies inside the other", async () => {
  const { first, later, laterRows } = await twoAssignments(
    "github_username,repository,repository_sums-2\na,,\nb,sums-a,sums-team\n",
  );
  first.student("a", [at(4), TEN]);
  for (const name of ["2-a", "team"]) first.student(name, [at(4), RIGHT]);
  const { err, rows } = await first.status();
  expect(Object.values(rows).map((row) => `${row.username} ${row.score}`)).toEqual([
    "a 10",
    "b 10",
  ]);
  const more = await later("status");
  expect(laterRows().map((row) => `${row.repository} ${row.score}`)).toEqual([
    "org/sums-2-a 100",
    "org/sums-team 100",
  ]);
  expect(err + more.err).not.toMatch(/not read|Left out/);

  const [submissions, grades] = ["submissions", "grades"].map(
    (name) => `'${first.path(`out/sums/${name}`)}'`,
  );
  for (const line of [
    `collect --out ${submissions}`,
    `class ${submissions}`,
    `class --out ${grades}`,
    `post ${grades}`,
  ])
    expect(await later(line)).toMatchObject({
      status: 2,
      err: saying("is of sums, and not of sums-2"),
    });
});

test("free late days are one budget, are offered with their total, and are spent only by decide", async () => {
  const { first, later, laterRows } = await twoAssignments("a b", { freeDays: 3 });
  const repo = first.student("a", [at(7), RIGHT]);
  first.student("b", [at(4), RIGHT], [at(6), TEN]);
  first.student("2-a", [at(7), RIGHT]);
  const { out, rows } = await first.status();
  const [offer, ...others] = out.matchAll(/To spend (.*), which gives (.*):\n +(.*)/g);
  expect([rows.a.score, offer[1], offer[2], others]).toEqual([
    "80",
    "2 of 3 free late days",
    "100 / 100",
    [],
  ]);
  expect((await first.paste(offer[3].replace(" --assignment sums", ""))).out).toContain(
    "now, 100 / 100",
  );
  expect(first.read("report.html")).toContain("2 spent here, 1 left");
  await first.kit("post --yes");
  expect(onShow(repo)[0]).toContain("2 spent, 1 left");

  expect((await later("status")).out).toMatch(
    /To spend 1 of 1 free late day, which gives 90 \/ 100:\n.*free_days 1 --assignment sums-2/,
  );
  expect(await later("decide a free_days 2")).toMatchObject({
    status: 2,
    err: saying("has 1 free late day"),
  });
  writeFileSync(first.path("sums-2/adjustments.csv"), "username,free_days\na,2\n");
  await later("status");
  expect(laterRows()[0]).toMatchObject({ score: "", held: saying("1 free late day more") });
});

test("a partner never sees the balance", async () => {
  const course = await newCourse("github_username,repository\na,sums-pair\nb,sums-pair\n", {
    rules: { freeDays: 3 },
  });
  const repo = course.student("pair", [at(6), RIGHT]);
  for (const name of "ab") await course.kit(`decide ${name} free_days 1`);
  await course.status();
  await course.kit("post --yes");
  expect(onShow(repo)[0]).toMatch(/^(?![^]*Free late)[^]*grade: 100/);
});

test.runIf(process.env.SLOW_TESTS)(
  "Tennis goes from distribute to post beside Wordle, and its students never read that word",
  async () => {
    const org = await organization({ members: ["ann"] });
    const root = folder({ "roster.csv": "github_username\nann\n" });
    const startWorker = () => ({
      send: async (request, listen) =>
        workerInThisProcess(await assignmentFor(request.setup)).send(request, listen),
      close: async () => {},
    });
    const tried = (line, env = {}) =>
      run(
        { run: runKit },
        wordsOf(line),
        { ...org.env, ...env },
        {
          io: {
            startWorker,
            clock: { ...org.clock, now: () => clockAt(at(20)).now() + org.clock.now() },
          },
        },
      );
    async function kit(line) {
      const ran = await tried(`${line} --course '${join(root, "course")}'`);
      expect(ran.status, ran.err).toBe(0);
      return ran.out;
    }
    await kit(
      `setup --org org --roster '${join(root, "roster.csv")}' --deadline 2027-02-05 --time-zone UTC`,
    );
    await kit("setup --assignment tennis --deadline 2027-02-12");
    await kit("distribute --yes --assignment wordle");
    expect(await kit("status")).toMatch(
      /^Wordle, as of[^]*Tennis.*: nothing has been collected yet[^]*--yes --assignment tennis/,
    );
    // Handing it out is enough to make it part of the course.
    const path = join(root, "course", "course.json");
    const { assignments, ...rest } = JSON.parse(readFileSync(path, "utf8"));
    writeFileSync(path, JSON.stringify({ ...rest, assignments: { wordle: assignments.wordle } }));
    await kit("distribute --yes --assignment tennis");
    expect([...org.repositories.keys()].filter((name) => name.startsWith("tennis"))).toEqual([
      "tennis-template",
      "tennis-ann",
    ]);

    const repo = org.repositories.get("tennis-ann");
    const file = Object.keys(org.texts("tennis-ann")).find((path) => path.endsWith("Tennis.ts"));
    const solution = readFileSync("assignments/tennis/solution.ts", "utf8");
    org.push("tennis-ann", { [file]: solution }, "ann");
    const graded = await tried(
      `grade '${folder({ [file]: solution })}' --assignment tennis --suite public --format json`,
    );
    writeFileSync(join(root, "result.json"), graded.out);
    const env = {
      GITHUB_REPOSITORY: "org/tennis-ann",
      GITHUB_SHA: repo.refs["heads/main"],
      GITHUB_REF: "refs/heads/main",
    };
    await tried(`comment '${join(root, "result.json")}' --assignment tennis`, env);

    const [post] = (await kit("status")).match(/npm run post .*tennis.*/);
    expect((await tried(post)).status).toBe(0);
    const bodies = repo.comments.map(({ body }) => body);
    expect(bodies).toEqual([saying("25 / 25"), saying("Official grade: 100 / 100")]);
    const read = Object.entries(org.texts("tennis-ann")).filter(
      ([path]) => !path.includes("generated"),
    );
    const texts = [...bodies, repo.pulls[0].body, ...read.map(([, text]) => text)];
    expect(
      texts
        .join()
        .replaceAll("wordle-kit", "")
        .match(/.{0,30}wordle.{0,30}/gi),
    ).toBeNull();
    expect(org.repositories.get("wordle-ann").comments).toEqual([]);
  },
);
