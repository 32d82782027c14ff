// From the repositories to the posted grades: collect, class and post.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as wholeClass from "../../commands/class";
import * as collect from "../../commands/collect";
import * as post from "../../commands/post";
import { failing, standIn } from "../github/stand-in";
import { csvRows, folder } from "../helpers";
import { classicBug, finished, written, run, settingsFile } from "../wordle/submissions";

const work = (text) => ({ "starter/Wordle.ts": text, "README.md": "" });
const [RIGHT, CLASSIC, TEN, STARTER] = [finished(), classicBug(), written("1", "2"), written()].map(
  work,
);
const at = (day, time = "12:00") => new Date(`2027-02-0${day}T${time}:00-05:00`).toISOString();

async function setUp(sheet = "") {
  const github = await standIn({ login: "staff-1" });
  const root = folder({ "sheet.csv": `username,extension,adjustment,reason\n${sheet}` });
  const rules = [
    "--adjustments",
    join(root, "sheet.csv"),
    "--config",
    settingsFile({ deadline: "2027-02-05 23:59", timeZone: "America/New_York" }),
  ];
  return {
    github,
    root,
    collect: (env) =>
      run(
        collect,
        ["--org", "org", "--prefix", "CS1-wordle", "--out", join(root, "in"), ...rules],
        { ...github.env, ...env },
      ),
    post: (...flags) => run(post, [join(root, "out"), ...flags], github.env),
    async grade(...flags) {
      await run(wholeClass, [join(root, "in"), "--out", join(root, "out"), ...rules, ...flags]);
      return Object.fromEntries(
        csvRows(readFileSync(join(root, "out/grades.csv"), "utf8")).map((row) => [
          row.username,
          row,
        ]),
      );
    },
  };
}

/** Each student's pushes, the row that they should get, and their line of the staff's sheet. */
const STUDENTS = [
  [[[at(4), RIGHT]], { score: "100" }],
  [
    [
      [at(3), RIGHT],
      [at(5, "23:59"), CLASSIC],
    ],
    { score: "82", days_late: "0" },
  ],
  [
    [[at(6, "00:01"), RIGHT, { committedAt: at(5, "23:56") }]],
    { score: "90", pushed_at: at(6, "00:01"), committed_at: at(5, "23:56") },
  ],
  [[[at(7), RIGHT, { committedAt: at(1) }]], { score: "80", days_late: "2", penalty: "20" }],
  [
    [
      [at(4), CLASSIC],
      [at(6), RIGHT],
    ],
    { score: "90", days_late: "1" },
  ],
  [
    [
      [at(4), CLASSIC],
      [at(7), RIGHT],
    ],
    { score: "82", days_late: "0" },
  ],
  [
    [
      [at(4), RIGHT],
      [at(6), TEN],
    ],
    { score: "100" },
  ],
  [
    [
      [at(4), TEN],
      [at(6, "01:00"), RIGHT],
      [at(6, "02:00"), CLASSIC],
    ],
    { score: "74", penalty: "8" },
  ],
  [
    [
      [at(4), TEN],
      [at(6), { ...TEN, "README.md": "more" }],
    ],
    { score: "10", days_late: "0" },
  ],
  [[[at(9), RIGHT]], { score: "0", raw_score: "100", days_late: "4" }],
  [
    [
      [at(4), TEN],
      [at(7), RIGHT],
    ],
    { score: "100", days_late: "0" },
    "2027-02-07,,",
  ],
  [[[at(5), TEN]], { score: "10", days_late: "0" }, "2027-02-02,,"],
  [[[at(8), TEN]], { score: "9", days_late: "1" }, "2027-02-07,,"],
  [[[at(4), TEN]], { score: "15", adjustment: "5" }, ",5,Regrade of <b>3a</b>"],
  [[[at(1), STARTER]], { status: "not-started", score: "0" }],
  [
    [
      [at(1), STARTER],
      [at(4), RIGHT, { branch: "work" }],
    ],
    { score: "0", notes: expect.stringContaining("Newer work is on work") },
  ],
  [[], { status: "missing", score: "" }],
  [
    [[at(4), { "starter/Wordle (1).ts": "" }]],
    { status: "missing", notes: expect.stringContaining("Wordle (1).ts") },
  ],
  [
    [[at(4), { "starter/Wordle.ts": { linkTo: "../a.ts" }, "a.ts": finished() }]],
    { status: "missing", notes: expect.stringContaining("symbolic link") },
  ],
  [[[at(4), { "starter/wordle.ts": written("1") }]], { score: "4" }],
  [[[at(4), work("<<<<<<< HEAD\n")]], { status: "graded", score: "0" }],
  [
    [[at(4), work(" ".repeat(300_000))]],
    { status: "missing", notes: expect.stringContaining("too large") },
  ],
  [
    [
      [at(4), TEN],
      [at(6), { "README.md": "" }],
    ],
    { score: "10" },
  ],
  ...[
    [["1"], 4],
    [["2"], 6],
    [["3a"], 10],
    [["3b"], 15],
    [["3d"], 10],
    [["4"], 20],
    [["3b", "3c"], 50],
  ].map(([stages, score]) => [[[at(5), work(written(...stages))]], { score: String(score) }]),
];

test("30 students go from their repositories to posted grades", async () => {
  const names = STUDENTS.map((_, i) => `student-${i + 1}`);
  const term = await setUp(
    STUDENTS.map(([, , line], i) => (line ? `${names[i]},${line}\n` : "")).join(""),
  );
  const repos = STUDENTS.map(([pushes], i) => {
    const repo = term.github.repository(`cs1-wordle-Student-${i + 1}`, { isHuge: i === 0 });
    for (const push of pushes) repo.push(...push);
    if (i % 2 === 0) repo.pull(repo.head);
    return repo;
  });
  term.github.repository("cs1-wordle-template", { is_template: true });
  term.github.repository("cs1-other-student-1");

  const collected = await term.collect();
  expect(collected.out).toMatch(/student-16: newer work is on work[^]*Collected 30 of 30/);
  writeFileSync(join(term.root, "roster.csv"), ["username", ...names].join("\n"));
  const rows = await term.grade("--roster", join(term.root, "roster.csv"));
  expect(Object.values(rows)).toMatchObject(STUDENTS.map(([, row]) => row));
  expect(Object.keys(rows)).toHaveLength(30);

  expect((await term.post()).out).toMatch(
    /student-1: 100 \/ 100 on .*#1, would create[^]*Add --yes/,
  );
  expect(term.github.writes()).toEqual([]);
  const posted = await term.post("--yes");
  expect(posted.out).toContain("26 new, 0 changed, 0 unchanged, 4 skipped");
  for (const [i, { comments }] of repos.entries()) {
    const { score, commit } = rows[names[i]];
    const expected = {
      on: i % 2 === 0 ? "1" : commit,
      body: expect.stringMatching(`Official grade: ${score} / 100[^]*${commit}`),
    };
    expect(comments).toMatchObject(score === "" ? [] : [expected]);
  }
  expect(repos[2].comments[0].body).toMatch(
    new RegExp(`Pushed.*${at(6, "00:01")}[^]*Commit date.*${at(5, "23:56")}[^]*−10`),
  );
  expect(repos[13].comments[0].body).toContain("Regrade of &lt;b&gt;3a");

  term.github.requests.length = 0;
  await term.collect();
  expect(
    term.github.requests.filter((line) => !/\/orgs\/|per_page=1$|Student-17\//.test(line)),
  ).toEqual([]);
  writeFileSync(
    join(term.root, "sheet.csv"),
    `${readFileSync(join(term.root, "sheet.csv"), "utf8")}student-2,,1,Kindness\n`,
  );
  await term.grade();
  expect((await term.post("--yes")).out).toContain("0 new, 1 changed, 25 unchanged");
  expect(term.github.writes()).toEqual([
    `PATCH /repos/org/cs1-wordle-Student-2/comments/${repos[1].comments[0].id}`,
  ]);
});

async function threeStudents() {
  const term = await setUp();
  const repos = [..."abc"].map((name) => term.github.repository(`cs1-wordle-${name}`));
  for (const repo of repos) repo.push(at(4), TEN);
  return { ...term, repos };
}

test("the token's access is checked before any work", async () => {
  const term = await threeStudents();
  expect(await term.collect({ GITHUB_TOKEN: "stale" })).toMatchObject({
    status: 2,
    err: expect.stringContaining("does not accept the token"),
  });
  term.github.faults.push(failing(/activity/, [403, { message: "Resource not accessible" }]));
  expect(await term.collect()).toMatchObject({
    status: 2,
    err: expect.stringContaining('"contents: read"'),
  });
  expect((await (await setUp()).collect()).err).toContain('none starts with "cs1-wordle-"');
});

test("an unreachable repository stops no other, and is a grader error, not missing", async () => {
  const term = await threeStudents();
  term.github.faults.push(
    failing(/wordle-a\//, [404, {}]),
    failing(/wordle-b\/git/, [429, {}, { "retry-after": "30" }], 1),
  );
  expect(await term.collect()).toMatchObject({
    status: 0,
    waited: 30_000,
    err: expect.stringContaining("a: not collected"),
  });
  expect(await term.grade()).toMatchObject({
    a: { status: "grader-error", score: "" },
    b: { score: "10" },
    c: { score: "10" },
  });
});

test("an interrupted collect resumes, and later fetches only the new push", async () => {
  const term = await threeStudents();
  term.github.faults.push(failing(/wordle-b\/git/, [401, {}], 1));
  expect((await term.collect()).status).toBe(1);
  expect(await term.grade()).toMatchObject({ a: { score: "10" }, c: { status: "grader-error" } });

  const fetched = async () => {
    term.github.requests.length = 0;
    await term.collect();
    return term.github.requests.flatMap((line) => /wordle-(\w)\/git\/blobs/.exec(line)?.[1] ?? []);
  };
  expect(await fetched()).toEqual(["b", "c"]);
  term.repos[0].push(at(6), RIGHT);
  expect(await fetched()).toEqual(["a"]);
  expect((await term.grade()).a.score).toBe("90");
});

test("a push that GitHub has since forgotten still counts, and with none known the commit date does", async () => {
  const term = await threeStudents();
  term.repos[1].activity.length = 0;
  expect((await term.collect()).out).toContain("b: GitHub has no push time");
  term.repos[0].activity.length = 0;
  term.repos[0].push(at(7), STARTER);
  await term.collect();
  expect(await term.grade()).toMatchObject({
    a: { score: "10", pushed_at: at(4) },
    b: { score: "10", notes: expect.stringContaining("Only the commit date") },
  });
});

test("an extension that makes an uncollected push count asks for another collect", async () => {
  const term = await threeStudents();
  term.repos[0].push(at(6, "10:00"), RIGHT);
  term.repos[0].push(at(6, "20:00"), STARTER);
  await term.collect();
  writeFileSync(join(term.root, "sheet.csv"), "username,extension\na,2027-02-06 12:00\n");
  expect((await term.grade()).a).toMatchObject({
    status: "grader-error",
    notes: expect.stringContaining("run collect again"),
  });
  await term.collect();
  expect((await term.grade()).a.score).toBe("100");
});

test("post keeps a grade off a public repository, leaves other comments alone, and goes on past a failure", async () => {
  const term = await threeStudents();
  const [a, b, c] = term.repos;
  a.info.private = false;
  c.pull(c.head);
  c.comment(1, "<!-- wordle-kit:official -->\nforged", "student-c");
  await term.collect();
  await term.grade();
  term.github.faults.push(failing(/POST .*wordle-b/, [403, {}]));
  expect(await term.post("--yes")).toMatchObject({
    status: 1,
    out: expect.stringContaining("the repository is public"),
  });
  expect([a, b, c].map(({ comments }) => comments.map(({ user }) => user.login))).toEqual([
    [],
    [],
    ["student-c", "staff-1"],
  ]);
  expect((await term.post("--yes", "--org", "elsewhere")).out).toContain("3 skipped");
});
