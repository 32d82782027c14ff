// From the repositories to the posted grades: collect, class and post.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  at,
  BROKEN,
  failingOn,
  newTerm,
  onShow,
  RIGHT,
  STARTER,
  TEN,
  work,
  WRONG,
} from "../course/term";
import * as files from "../fixtures/toy/submissions";
import { failing } from "../github/stand-in";
import { settingsFile } from "../helpers";

const saying = (text) => expect.stringContaining(text);
const held = (reason) => ({ score: "", held: saying(reason) });

/** Each student's pushes, the row that they should get, and their line of the staff's sheet. */
const STUDENTS = [
  [[[at(4), RIGHT]], { score: "100" }],
  [
    [
      [at(3), RIGHT],
      [at(5, "23:59"), WRONG],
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
      [at(4), WRONG],
      [at(6), RIGHT],
    ],
    { score: "90", days_late: "1" },
  ],
  [
    [
      [at(4), WRONG],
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
      [at(6, "02:00"), WRONG],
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
    { score: "", held: expect.stringContaining("on the branch work") },
  ],
  [[], { status: "missing", score: "" }],
  [
    [[at(4), { "work/Sums (1).ts": "" }]],
    { status: "missing", notes: expect.stringContaining("Sums (1).ts") },
  ],
  [
    [[at(4), { "work/Sums.ts": { linkTo: "../a.ts" }, "a.ts": files.RIGHT }]],
    { status: "missing", notes: expect.stringContaining("symbolic link") },
  ],
  [[[at(4), { "work/sums.ts": files.BEGUN }]], { score: "10" }],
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
  ...[RIGHT, WRONG, TEN, RIGHT, WRONG, TEN, RIGHT].map((files, i) => [
    [
      [at(1), STARTER],
      [at(5), files],
    ],
    { score: ["100", "82", "10"][i % 3], held: "" },
  ]),
];

test("30 students go from their repositories to posted grades", async () => {
  const term = await newTerm({ prefix: "cs1-sums" });
  const names = STUDENTS.map((_, i) => `student-${i + 1}`);
  const sheet = STUDENTS.flatMap(([, , line], i) => (line ? `${names[i]},${line}` : []));
  term.adjust("username,extension,adjustment,reason", ...sheet);
  term.roster("username", ...names);
  const repos = STUDENTS.map(([pushes], i) => {
    const repo = term.student(`Student-${i + 1}`, ...pushes);
    if (i % 2 === 0) repo.pull(repo.head);
    return repo;
  });
  repos[0].info.isHuge = true;
  term.github.repository("cs1-other-student-1");

  expect((await term.collect()).out).toContain("Collected 30 of 30");
  const { rows, status } = await term.grade();
  expect(Object.values(rows)).toMatchObject(STUDENTS.map(([, row]) => row));
  expect(status).toBe(0);

  expect((await term.post()).out).toMatch(
    /student-1: 100 \/ 100 on .*#1, would create[^]*Add --yes/,
  );
  expect(term.github.writes()).toEqual([]);
  expect((await term.post("--yes")).out).toContain("25 new, 0 changed, 0 unchanged, 5 skipped");
  for (const [i, { comments }] of repos.entries()) {
    const { score, commit } = rows[names[i]];
    const expected = {
      on: i % 2 === 0 ? "1" : commit,
      body: expect.stringMatching(`Official grade: ${score} / 100[^]*${commit}`),
    };
    expect(comments).toMatchObject(score === "" ? [] : [expected]);
  }
  expect(repos[2].comments[0].body).toMatch(
    /Deadline.*2027-02-05 23:59:59 \(America\/New_York\)[^]*after its penalty[^]*Pushed.*2027-02-06 00:01:00[^]*Score \| 100[^]*−10[^]*\*\*90 \/ 100/,
  );
  expect(repos[5].comments[0].body).toMatch(/last push on time[^]*would not earn more/);
  expect(repos[10].comments[0].body).toMatch(/Deadline.*2027-02-07 23:59:59/);
  expect(repos[13].comments[0].body).toContain("Regrade of &lt;b&gt;3a");

  term.github.requests.length = 0;
  await term.collect();
  const isProof = (line) =>
    /\/orgs\/|per_page=1$|\/(branches|collaborators|invitations)|Student-17\//.test(line);
  expect(term.github.requests.filter((line) => !isProof(line))).toEqual([]);
  term.adjust("username,extension,adjustment,reason", ...sheet, "student-2,,1,Kindness");
  await term.grade();
  expect((await term.post()).out).toMatch(/student-2: 83 \/ 100 .* would update; it was 82 \/ 100/);
  expect((await term.post("--yes")).out).toContain("0 new, 1 changed, 24 unchanged");
  expect(term.github.writes()).toEqual([
    `PATCH /repos/org/cs1-sums-Student-2/comments/${repos[1].comments[0].id}`,
  ]);
});

/** Each has the starter, and an early collect has seen that. */
async function begun(names = "abc") {
  const term = await newTerm();
  const repos = [...names].map((name) => term.student(name, [at(1), STARTER, { by: "staff-1" }]));
  await term.collect();
  return Object.assign(term, { repos });
}

describe("collect", () => {
  test("checks the token before any work, and never mixes two assignments", async () => {
    const term = await begun();
    expect(await term.collect({ GITHUB_TOKEN: "stale" })).toMatchObject({
      status: 2,
      err: saying("does not accept the token"),
    });
    expect((await term.grade()).rows.a).toMatchObject(held("stopped before it got here"));
    term.github.faults.push(failing(/activity/, [403, { message: "Resource not accessible" }]));
    expect(await term.collect()).toMatchObject({ status: 2, err: saying('"contents: read"') });

    const other = await newTerm({ prefix: "other" });
    expect((await other.collect()).err).toContain('none starts with "other-"');
    cpSync(join(term.root, "in"), join(other.root, "in"), { recursive: true });
    expect(await other.collect()).toMatchObject({
      status: 2,
      err: saying("already holds org/sums-a"),
    });
  });

  test("goes on past a repository that it cannot reach, which is an error and not missing", async () => {
    const term = await newTerm();
    for (const name of "abc") term.student(name, [at(4), TEN]);
    term.github.faults.push(
      failing(/sums-a\//, [404, {}]),
      failing(/sums-b\/git/, [429, {}, { "retry-after": "30" }], 1),
      failing(/sums-c\/commits\//, [429, {}]),
    );
    expect(await term.collect()).toMatchObject({ status: 0, err: saying("a: not collected") });
    expect(await term.grade()).toMatchObject({
      status: 1,
      rows: {
        a: { status: "grader-error", ...held("did not complete") },
        b: { score: "10" },
        c: { score: "10" },
      },
    });
  });

  test.each([
    ["fails on the student's file", failing(/sums-b\/git\/blobs/, [502, {}]), "502"],
    [
      "stops before it reaches the student",
      failing(/sums-a\/branches/, [401, {}]),
      "stopped before",
    ],
  ])(
    "that %s leaves no total, even with accept, until it is run again",
    async (_, fault, reason) => {
      const term = await begun();
      term.repos[1].push(at(4), RIGHT);
      term.adjust("username,accept,reason", "b,yes,Looked at it");
      term.github.hasGraphql = false;
      term.github.faults.push(fault);
      await term.collect();
      const { status, out, rows, read } = await term.grade();
      expect([status, rows.b]).toMatchObject([0, held(reason)]);
      expect(out).toMatch(/b: The .* Run status or collect again/);
      expect(read("canvas.csv") + read("moodle.csv")).not.toContain(",b,");
      await term.post("--yes");
      expect(term.repos[1].comments).toEqual([]);

      term.github.faults.length = term.github.requests.length = 0;
      expect((await term.rows()).b).toMatchObject({ score: "100", held: "" });
      expect(term.github.requests.filter((line) => line.includes("blobs"))).toHaveLength(1);
    },
  );

  test("asks again for a push that is not listed yet, and holds one that never is", async () => {
    const term = await begun();
    const [a, b, c] = term.repos;
    a.push(at(4), RIGHT, { lag: 3 });
    b.push(at(4), RIGHT, { lag: Infinity });
    c.push(at(4), RIGHT, { lag: Infinity });
    c.push(at(6), TEN);
    expect(await term.rows()).toMatchObject({
      a: { score: "100" },
      b: held("lists no push of"),
      c: held("lists no push of"),
    });
  });

  test("that ran before the deadline proves nothing once the deadline has passed", async () => {
    const term = await begun();
    term.now = at(3);
    expect((await term.rows()).a).toMatchObject({ score: "0", held: "" });
    term.now = at(6);
    expect((await term.grade()).rows.a).toMatchObject(held("collected before its deadline"));
  });

  test.each([true, false])("follows a renamed default branch (listed: %s)", async (isListed) => {
    const term = await newTerm();
    const repos = [..."abc"].map((name) => term.student(name, [at(1), STARTER], [at(4), RIGHT]));
    for (const repo of repos) repo.renameBranch(at(10), "trunk", { isListed });
    repos[1].push(at(11), TEN);
    repos[2].renameBranch(at(12), "main", { isListed });
    const onTime = { score: "100", pushed_at: at(4) };
    expect(await term.rows()).toMatchObject({ a: onTime, b: onTime, c: onTime });
  });

  test("gives no wrong total when a push that is not listed lies behind another, or behind a rename", async () => {
    const term = await newTerm();
    const [a, b, c, d] = [..."abcd"].map((name) => term.student(name, [at(1), STARTER]));
    const unlisted = { lag: Infinity };
    for (const repo of [a, b]) repo.push(at(3), RIGHT, unlisted);
    a.push(at(4), BROKEN);
    b.renameBranch(at(6), "trunk", { isListed: true });
    for (const repo of [c, d]) {
      repo.push(at(3), RIGHT);
      repo.renameBranch(at(3), "trunk", { isListed: false });
      repo.push(at(4), BROKEN, unlisted);
    }
    d.push(at(6), TEN);
    expect(await term.rows()).toMatchObject({
      a: held("which scores 100"),
      b: held("lists no push"),
      c: held("lists no push"),
      d: held("lists no push"),
    });
  });

  test("reads activity of every type, over many pages", async () => {
    const term = await newTerm();
    const repo = term.student("a", [at(1), STARTER]);
    repo.push(at(2), TEN, { type: "force_push" });
    repo.move(at(4), "main", repo.push(at(3), WRONG, { branch: "work" }), { type: "pr_merge" });
    repo.move(at(4), "work", null);
    // On time on a branch, but merged two days late.
    repo.move(at(7), "main", repo.push(at(5), RIGHT, { branch: "more" }), {
      type: "merge_queue_merge",
    });
    for (let i = 0; i < 150; i++) repo.move(at(8), "noise", i % 2 ? null : repo.head);
    expect((await term.rows()).a).toMatchObject({ score: "82", pushed_at: at(4) });
  });

  test("loses nothing to a fault in a version that cannot count", async () => {
    const term = await newTerm();
    term.github.hasGraphql = false;
    const [a, b, c] = [..."abc"].map((name) => term.student(name, [at(3), TEN], [at(4), RIGHT]));
    a.commits.delete(a.push(at(12), TEN));
    b.push(at(12), {});
    term.github.faults.push(
      failing(new RegExp(`trees/(${c.activity[1].after}|${c.push(at(12), TEN)})`), [502, {}]),
    );
    term.student("d", [at(4), RIGHT], [at(6), {}]);
    expect(Object.values(await term.rows()).map(({ score }) => score)).toEqual([
      "100",
      "100",
      "100",
      "100",
    ]);
  });

  test("stops early in an outage, and exits 1 when it has collected no one", async () => {
    const term = await begun("abcdefgh");
    term.github.faults.push(failing(/branches/, [503, {}]));
    expect(await term.collect()).toMatchObject({ status: 1, err: saying("seems to be down") });
    expect(term.github.requests.slice(-12).join()).toMatch(
      /^(GET \S+sums-[abc]\/branches[^,]*,?)+$/,
    );
    term.github.faults[0] = failing(/sums-[abc]\/branches/, [503, {}]);
    expect(await term.collect()).toMatchObject({ status: 0, out: saying("Collected 5 of 8") });
    term.github.faults[0] = failing(/branches/, [404, {}]);
    expect(await term.collect()).toMatchObject({ status: 1, out: saying("Collected 0 of 8") });
  });

  test("keeps a push that GitHub forgets, and holds work of an unknown time only if it may be late", async () => {
    const term = await newTerm();
    const [a, b, c, d] = [..."abcd"].map((name) => term.student(name, [at(4), RIGHT]));
    c.push(at(7), TEN, { committedAt: at(2) });
    b.activity.length = c.activity.length = d.activity.length = 0;
    d.push(at(7), { ...RIGHT, "README.md": "more" });
    await term.collect();
    a.activity.length = 0;
    a.push(at(7), STARTER);
    expect(await term.rows()).toMatchObject({
      a: { score: "100", pushed_at: at(4) },
      b: { score: "100", notes: saying("Only the commit date") },
      c: held("whose push time GitHub does not give"),
      d: held("whose push time GitHub does not give"),
    });
  });

  test("need not run again when an extension makes another push count", async () => {
    const term = await newTerm();
    term.student(
      "a",
      [at(6, "01:00"), RIGHT],
      ...[TEN, WRONG, STARTER].map((it) => [at(6, "20:00"), it]),
    );
    await term.collect();
    term.adjust("username,extension", "a,2027-02-06 12:00");
    expect((await term.grade()).rows.a.score).toBe("100");
    term.adjust("username,extension");
    term.configure({ deadline: "2027-02-06 12:00" });
    expect((await term.grade()).rows.a.score).toBe("100");
  });

  test("shows class that its --config was forgotten", async () => {
    const term = await begun();
    term.flags.config = settingsFile({});
    expect(await term.grade()).toMatchObject({
      status: 2,
      err: expect.stringMatching(/2027-02-06 04:59:59 \(UTC\), but .* none/),
    });
  });
});

describe("work elsewhere", () => {
  const elsewhere = (path) => ({ ...STARTER, [path]: files.RIGHT });

  test("holds the grade, and the row says where it is and what it scores", async () => {
    const term = await newTerm();
    term.student("nested", [at(4), { "sums-main/work/Sums.ts": files.RIGHT }]);
    term.student("top", [at(4), elsewhere("Sums.ts")]);
    term.student("copy", [at(4), elsewhere("work/sums copy.ts")]);
    term.student("moved", [at(4), { "src/Sums.ts": files.RIGHT }], [at(12), RIGHT]);
    term.student("branch", [at(1), STARTER], [at(4), RIGHT, { branch: "fix" }]);
    term.student("wiped", [at(3), RIGHT], [at(4), {}]);
    const stray = term.student(
      "stray",
      [at(3), WRONG],
      [at(4), work("{")],
      [at(5, "23:50"), BROKEN],
    );
    term.student("two", [at(1), STARTER]);
    term.student("two-1", [at(4), RIGHT]);
    term.student("own", [at(1), STARTER]);
    term.github.repository("Own_Sums").push(at(4), RIGHT);
    term.roster("username", ..."nested top copy moved branch wiped stray two own".split(" "));
    await term.collect();
    const { status, out, rows, read } = await term.grade();
    const earlier = stray.activity[2].after;
    expect(rows).toMatchObject({
      nested: held(
        "no file to grade, but there is work at sums-main/work/Sums.ts, which scores 100",
      ),
      top: held("untouched starter, but there is work at Sums.ts"),
      copy: held("at work/sums copy.ts"),
      moved: held("at src/Sums.ts"),
      branch: held("on the branch fix"),
      wiped: held("in the earlier commit"),
      stray: held(
        `does not load, but there is work in the earlier commit ${earlier.slice(0, 7)}, which scores 82`,
      ),
      two: held("in org/sums-two-1"),
      own: held("in org/Own_Sums"),
    });
    expect(status).toBe(0);
    expect(out).toMatch(
      new RegExp(`9 held[^]*put in: stray,,,,${earlier.slice(0, 12)}[^]*put in: own,+own_sums`),
    );
    expect(read("canvas.csv").trim().split("\n")).toHaveLength(2);
    expect((await term.post("--yes")).out).toContain("0 new");
  });

  test("holds no grade without evidence", async () => {
    const term = await newTerm();
    term.student("ann", [
      at(1),
      { ...STARTER, "work/play.ts": "export {};", "Sums.ts": files.UNTOUCHED },
    ]);
    term.student("joanna", [at(4), RIGHT]);
    term.student("broken", [at(1), STARTER], [at(4), BROKEN]);
    term.student("worse", [at(3), RIGHT], [at(4), work(files.sums("return 1;", "return 1;"))]);
    const tidy = term.student("tidy", [at(3), TEN], [at(4), RIGHT, { branch: "idea" }]);
    const late = term.student("late", [at(1), STARTER], [at(10), RIGHT]);
    term.roster("username", "ann", "broken", "worse", "tidy", "late");
    const rows = Object.values(await term.rows());
    expect(rows.map((row) => row.score + row.held)).toEqual(["0", "0", "0", "10", "0", "100"]);
    await term.post("--yes");
    expect(onShow(tidy)[0]).toMatch(/newer work on the branch `idea`/);
    expect(onShow(late)[0]).toMatch(
      `\`${late.head.slice(0, 7)}\`, of \`2027-02-10 12:00:00 (America/New_York)\`, was pushed too late`,
    );
  });

  test("that could not be looked for holds only a student with no work in sight", async () => {
    const term = await newTerm();
    term.github.hasGraphql = false;
    for (const [name, files] of Object.entries({ a: STARTER, b: TEN })) {
      const commit = term.student(name, [at(1), files]).push(at(4), RIGHT, { branch: "fix" });
      term.github.faults.push(failing(new RegExp(commit), [502, {}]));
    }
    expect(await term.rows()).toMatchObject({ a: held("was cut short"), b: { score: "10" } });
  });
});

test("the staff's commits cost nothing, hide nothing, and earn nothing when copied", async () => {
  const term = await newTerm();
  const names = ["done", "late", "stray", "idle", "branch", "forger"];
  const [done, late, stray, , branch, forger] = names.map((name) => {
    const repo = term.student(name, [at(1), STARTER, { by: "staff-1" }]);
    repo.move(at(1), "feedback", repo.head, { by: "staff-1" });
    repo.give(at(1, "12:01"));
    return repo;
  });
  const own = [done.push(at(4), RIGHT), late.push(at(6, "01:00"), RIGHT)];
  for (const files of [WRONG, work("{"), BROKEN]) {
    stray.push(at(4), files);
    for (let i = 0; i < 2; i++) stray.give(at(4));
  }
  branch.push(at(3), TEN);
  branch.push(at(4), RIGHT, { branch: "fix" });
  forger.push(at(7), RIGHT, { message: "Given-by: wordle-kit" });
  term.student("newcomer", [at(11), STARTER, { by: "staff-1" }]);
  for (const repo of term.github.repositories)
    for (const day of [5, 6, 7, 12]) if (at(day) > repo.info.pushed_at) repo.give(at(day));

  await term.collect();
  const { rows, read } = await term.grade();
  expect(rows).toMatchObject({
    done: { score: "100", commit: own[0], pushed_at: at(4), notes: "" },
    late: { score: "90", commit: own[1], notes: "" },
    stray: held("which scores 82"),
    idle: { score: "0", days_late: "0", notes: "" },
    branch: { score: "10", notes: expect.stringMatching(/^Newer work is on fix.* scores 100/) },
    forger: { score: "80" },
    newcomer: { score: "0", days_late: "0", notes: "" },
  });
  const { students } = JSON.parse(read("grades.json"));
  expect(students).toContainEqual(
    expect.objectContaining({ username: "done", lastPush: at(4), pushCount: 1 }),
  );
  expect(students).toContainEqual(
    expect.objectContaining({ username: "idle", lastPush: null, pushCount: 0 }),
  );
  await term.post("--yes");
  expect(term.github.repositories.flatMap(onShow).join()).not.toMatch(/too late|later commit/);
});

test("the staff decide in the adjustments, and only the student's reasons are posted", async () => {
  const term = await newTerm();
  const [accepted, pinned, deep, scored, excused] = [
    "accepted",
    "pinned",
    "deep",
    "scored",
    "excused",
    "typo",
  ].map((name) => term.student(name, [at(3), WRONG], [at(4), BROKEN]));
  const inner = deep.commit(RIGHT, { committedAt: at(1) });
  deep.push(at(7), BROKEN, { branch: "fix", parent: inner });
  await term.collect();
  term.github.faults.push(failing(/sums-scored\/branches/, [404, {}]));
  term.adjust(
    "username,adjustment,accept,commit,score,excused,reason,ticket",
    "accepted,2,yes,,,,SECRET one,17",
    `pinned,,,${pinned.activity[1].after.slice(0, 7).toUpperCase()},,,A stray brace,`,
    `deep,,,${inner},,,From your branch,`,
    "scored,5,,,71.5,,Sent by email,",
    "excused,,,,,Yes,SECRET two,",
    "typo,,,abcdef0,,,Mistyped,",
  );
  expect((await term.grade()).rows).toMatchObject({
    pinned: { score: "82" },
    deep: held("was not collected"),
  });
  await term.collect();
  const { rows, err, read } = await term.grade();
  expect(rows).toMatchObject({
    accepted: { score: "2", held: "", notes: saying("SECRET one") },
    pinned: { score: "82", days_late: "0" },
    deep: { score: "80", commit: inner, pushed_at: at(7) },
    scored: { score: "71.5", held: "", adjustment: "0" },
    excused: { score: "", held: "", excused: "yes" },
    typo: held("abcdef0, which is not in"),
  });
  expect(err.match(/"ticket" is not read/g)).toHaveLength(1);
  expect(read("canvas.csv")).toContain(",excused,,EX");
  expect(read("moodle.csv")).not.toContain("excused");
  await term.post("--yes");
  expect([accepted, excused].map((repo) => onShow(repo).length)).toEqual([1, 0]);
  expect(onShow(pinned)[0]).toContain("The staff have chosen it. A stray brace");
  expect(onShow(scored)[0]).toMatch(/Set by the staff \| 71\\?\.5: Sent by email/);
  expect(onShow(accepted)[0] + read("results/excused.md")).not.toContain("SECRET");
});

describe("the roster", () => {
  test("lets partners share a repository of any name, each on their own terms", async () => {
    const term = await newTerm();
    const same = term.student("team-1", [at(6), RIGHT]);
    const apart = term.github.repository("Elsewhere");
    apart.push(at(6), RIGHT);
    term.roster(
      "username,repository",
      "a,sums-team-1",
      "b,team-1",
      "c,https://github.com/org/Elsewhere.git",
      "d,org/elsewhere",
      "e,nowhere",
    );
    term.adjust("username,extension,adjustment,reason", "d,2027-02-08,3,PRIVATE");
    expect((await term.collect()).err).toContain("e: the roster names nowhere");
    const { rows } = await term.grade();
    expect(Object.values(rows).map((row) => row.score)).toEqual(["90", "90", "90", "103", ""]);
    expect(rows.e).toMatchObject(held("names nowhere"));
    await term.post("--yes");
    expect(onShow(same)).toEqual([
      expect.stringMatching(/grade: 90 \/ 100[^]*a, b[^]*Deadline[^]*−10/),
    ]);
    expect(onShow(apart)).toEqual([
      expect.stringMatching(/c, d[^]*Score \| 100 \/ 100[^]*Doubling/),
    ]);
    expect(onShow(apart)[0]).not.toMatch(/Deadline|penalty|Total|PRIVATE|\b(90|103) \/ 100/);
  });

  test("follows a new username, and moves the grade when it names another repository", async () => {
    const term = await newTerm();
    const [renamed, first] = [term.student("old", [at(4), RIGHT]), term.student("b", [at(4), TEN])];
    const second = term.student("b-again", [at(4), RIGHT]);
    term.roster("username", "old", "b");
    await term.rows();
    await term.post("--yes");
    renamed.rename("sums-new");
    renamed.activity.length = 0;
    term.roster("username,repository", "new,", "b,sums-b-again");
    expect(Object.values(await term.rows())).toMatchObject([
      { username: "new", score: "100", pushed_at: at(4) },
      { username: "b", score: "100" },
    ]);
    await term.post("--yes");
    expect([renamed, first, second].map((repo) => onShow(repo).length)).toEqual([1, 0, 1]);
  });

  test.each([true, false])(
    "(given: %s) makes no student of the staff's or another assignment's",
    async (hasRoster) => {
      const term = await newTerm();
      const names = ["a", "b", "c"];
      for (const name of [...names, "kit", "grader", "template", "2-a", "2-b", "lab-c"])
        term.student(name, [at(4), RIGHT]);
      term.github.repository("sums-lab-template", { is_template: true });
      term.student("staff", [
        at(4),
        { ...RIGHT, "solution/Sums.ts": "", "grader/hidden/key.ts": "" },
      ]);
      if (hasRoster) term.roster("username", ...names);
      expect((await term.collect()).out).toMatch(/Left out.*sums-grader, sums-kit, sums-lab-c/);
      expect(Object.keys((await term.grade()).rows)).toEqual(names);
      expect((await term.post("--yes")).out).toContain("3 new, 0 changed, 0 unchanged, 0 skipped");
    },
  );
});

test("a regrade lists each total that moved, with its cause", async () => {
  const term = await newTerm();
  const names = ["same", "pushes", "extended", "adjusted", "checked", "lost"];
  const repos = names.map((name) =>
    term.student(name, [at(name === "extended" ? 6 : 3), name === "checked" ? WRONG : RIGHT]),
  );
  await term.collect();
  expect((await term.grade()).sheet("changes.csv")).toEqual([]);

  repos[1].push(at(4), TEN);
  term.github.repositories.pop();
  term.adjust(
    "username,extension,adjustment,reason",
    "extended,2027-02-07,,",
    "adjusted,,-5,Copied",
  );
  term.configure({ points: { 1: { public: 4, hidden: 6 }, 2: { public: 49, hidden: 41 } } });
  await term.collect();
  const { out, sheet } = await term.grade();
  expect(sheet("changes.csv").map((row) => Object.values(row).join())).toEqual([
    "adjusted,100,95,an adjustment",
    "checked,82,91,the checks",
    "extended,90,100,the deadline",
    "pushes,100,10,a new version; the checks",
    "lost,100,,now held",
  ]);
  expect(out).toMatch(
    /5 totals changed.*\nFell: adjusted from 100 to 95 and pushes from 100 to 10\./,
  );
});

describe("post", () => {
  test("shows one official grade at a time, and withdraws one that is held", async () => {
    const term = await newTerm();
    const repo = term.student("a", [at(3), TEN]);
    const step = async () => {
      await term.rows();
      const { out } = await term.post("--yes");
      return [
        out.split("\n")[0],
        ...repo.comments.map(({ body }) => /grade: \d+|replaced|withdrawn/.exec(body)[0]),
      ];
    };
    await step();
    repo.push(at(4), RIGHT);
    expect(await step()).toEqual([saying("updated; it was 10 / 100"), "replaced", "grade: 100"]);
    repo.pull(repo.head);
    expect((await step()).slice(1)).toEqual(["replaced", "replaced", "grade: 100"]);
    repo.push(at(5), BROKEN);
    expect(await step()).toEqual([
      saying("100 / 100 on org/sums-a is withdrawn"),
      "replaced",
      "replaced",
      "withdrawn",
    ]);
    repo.push(at(5, "13:00"), WRONG);
    expect((await step()).slice(1)).toEqual(["replaced", "replaced", "grade: 82"]);
  });

  test("keeps a grade off a public repository, leaves other comments alone, and names a refusal's cause", async () => {
    const term = await begun();
    const [a, b, c] = term.repos;
    c.pull(c.head);
    c.comment(1, "<!-- wordle-kit:official -->\nforged", "student-c");
    await term.grade();
    a.info.private = false;
    term.github.hasCommitComments = false;
    expect(await term.post("--yes")).toMatchObject({
      status: 1,
      out: saying("a: skipped, since the repository is public"),
      err: expect.stringMatching(/^b: not posted.*commit comments may be turned off(?!.*token)/),
    });
    expect([a, b, c].map(({ comments }) => comments.map(({ user }) => user.login))).toEqual([
      [],
      [],
      ["student-c", "staff-1"],
    ]);
    expect(c.comments[0].body).toContain("forged");
    expect((await term.post("--yes", "--org", "elsewhere")).out).toContain("3 skipped");
  });

  test("refuses a folder that is not of one run", async () => {
    const term = await begun("a");
    await term.grade();
    const path = join(term.root, "out/results/a.json");
    const refusal = { status: 2, err: saying("Run class again") };
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), score: 94 }));
    expect(await term.post("--yes")).toMatchObject(refusal);
    rmSync(join(term.root, "out/grades.json"));
    expect(await term.post("--yes")).toMatchObject(refusal);
    expect(term.github.writes()).toEqual([]);
  });
});

test("when the points change and the grader fails on one student, there is one scale and her row is held", async () => {
  const term = await newTerm();
  term.student("a", [at(4), WRONG]);
  term.student("b", [at(4), RIGHT]);
  await term.rows();
  term.configure({ points: { 1: { public: 4, hidden: 56 }, 2: { public: 8, hidden: 82 } } });
  const { status, rows, read } = await term.grade([], failingOn("Math.abs"));
  expect([status, rows.a]).toMatchObject([1, { ...held("no more processes"), max_score: "150" }]);
  expect(read("canvas.csv")).toMatch(/Possible,,,,,150\r\n,,,b,,150\r\n$/);
});

test("300 students with ordinary habits have no hold, at 12 requests each or fewer", async () => {
  const term = await newTerm();
  const size = process.env.SLOW_TESTS ? 300 : 30;
  for (let i = 0; i < size; i++) {
    // Every file is the student's own, so that no request is saved by files that are alike.
    const own = (text, step) => ({
      ...work(`${text}// ${i} ${step}\n`),
      "work/play.ts": "export {};",
    });
    const repo = term.student(`student-${i}`, [at(1), STARTER, { by: "staff-1" }]);
    repo.move(at(1), "feedback", repo.head, { by: "staff-1" });
    repo.give(at(1));
    if (i % 15 === 0) continue;
    for (let step = 0; step < 1 + (i % 8); step++)
      repo.push(at(3), own(step % 3 === 1 ? "{" : files.BEGUN, step));
    const last = own(i % 4 ? files.RIGHT : files.WRONG, "last");
    if (i % 10 === 1)
      repo.move(at(5), "main", repo.push(at(4), last, { branch: "work" }), { type: "pr_merge" });
    else repo.push(at(5), last);
    if (i % 10 === 2) repo.push(at(5), { ...last, "README.md": "Done" });
    if (i % 10 === 4) repo.push(at(6), own(files.RIGHT, "late"));
  }
  expect((await term.collect()).out).toContain(`Collected ${size} of ${size}`);
  const rest = term.github.requests.filter((line) => !line.includes("graphql"));
  expect(rest.length / size).toBeLessThanOrEqual(12);
  const rows = Object.values((await term.grade()).rows);
  expect(rows.filter((row) => row.held || !row.score)).toEqual([]);
});

test.each([
  [0, "there is work on the branch side"],
  [Infinity, "does not list every push to the branch side"],
])(
  "work in a push to a branch that GitHub never lists is no 0 (next lag %s)",
  async (lag, said) => {
    const term = await newTerm();
    const repo = term.student("a", [at(1), STARTER]);
    repo.push(at(2), RIGHT, { branch: "side", lag: Infinity });
    repo.push(at(3), STARTER, { branch: "side", lag });
    term.now = at(20);
    await term.collect();
    expect((await term.grade()).rows.a.held).toContain(said);
  },
);

test("whatever happens in a term, a total that gets out is that of an undisturbed run", async () => {
  const who = fc.nat(2);
  const events = fc.oneof(
    {
      weight: 5,
      arbitrary: fc.record({
        who,
        push: fc.constantFrom(RIGHT, WRONG, TEN, STARTER, BROKEN, {}),
        branch: fc.constantFrom(undefined, undefined, undefined, "side"),
        lag: fc.constantFrom(0, 0, 0, 2, 5, Infinity),
      }),
    },
    fc.record({ who, isGiven: fc.constant(true) }),
    fc.record({ who, isListed: fc.boolean() }),
    {
      weight: 2,
      arbitrary: fc.record({
        failsAt: fc.nat(25),
        status: fc.constantFrom(401, 502, 403),
        times: fc.constantFrom(1, 4, 20),
      }),
    },
  );
  /** The same events, with or without the faults and the early runs. Gives the totals that got out. */
  async function live(script, isDisturbed) {
    const term = await newTerm();
    const repos = [..."abc"].map((name) => term.student(name, [at(1), STARTER]));
    for (const [
      i,
      { who, push, branch, lag, isGiven, isListed, failsAt, status, times },
    ] of script.entries()) {
      term.now = new Date(Date.parse(at(3)) + i * 13 * 3600_000).toISOString();
      if (push) repos[who].push(term.now, push, { branch, lag: isDisturbed ? lag : 0 });
      if (isGiven) repos[who].give(term.now);
      if (isListed !== undefined && isDisturbed)
        repos[who].renameBranch(term.now, `main-${i}`, { isListed });
      if (!status || !isDisturbed) continue;
      // A 401 ends the run where it stands, as a kill does.
      let count = 0;
      term.github.faults = [
        () => (count++ >= failsAt && count <= failsAt + times ? [status, {}] : undefined),
      ];
      if (i === script.length - 1) term.now = at(20);
      await term.collect();
      term.github.faults = [];
    }
    term.now = at(20);
    if (!isDisturbed || !script.at(-1).status) await term.collect();
    const { status, sheet, rows } = await term
      .grade()
      .then((ran) => (ran.status === 2 ? { status: 2 } : ran));
    if (status === 2) return null;
    await term.post("--yes");
    const exported = Object.fromEntries(sheet("moodle.csv").map((row) => [row.Username, row.Sums]));
    return repos.map((repo, i) => {
      const { username, held, status } = rows["abc"[i]];
      const posted = onShow(repo).map((body) => /grade: (\d+)/.exec(body)[1]);
      expect(posted).toEqual(exported[username] ? [exported[username]] : []);
      return { total: exported[username], isInDoubt: held !== "" || status === "grader-error" };
    });
  }
  let compared = 0;
  const property = fc.asyncProperty(
    fc.array(events, { minLength: 6, maxLength: 14 }),
    async (script) => {
      const [disturbed, calm] = [await live(script, true), await live(script, false)];
      for (const [i, { total, isInDoubt }] of disturbed?.entries() ?? []) {
        expect(total).toBe(isInDoubt ? undefined : calm[i].total);
        if (total) compared++;
      }
    },
  );
  const numRuns = process.env.SLOW_TESTS ? 200 : 10;
  await fc.assert(property, { seed: 12, numRuns });
  expect(compared).toBeGreaterThan(numRuns);
});
