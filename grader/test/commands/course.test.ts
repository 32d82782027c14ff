// The course, and a term with setup, status, decide and post.

import fs, {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as setup from "../../commands/setup";
import { MOST_PUSHES } from "../../core/collection";
import { answered, asking, newCourse } from "../course/new-course";
import {
  at,
  BROKEN,
  graded,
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
import { csvRows, folder, run } from "../helpers";

const saying = (text) => expect.stringContaining(text);
const held = (reason) => ({ score: "", held: saying(reason) });
const LAST = { rules: { counts: "last" } };
const BY_HAND = { entry: { byHand: { why: 10 } }, assignment: asking };
const offline = () => [0];

describe("setup", () => {
  test("asks in a terminal for what it was not given, until the answer will do", async () => {
    const root = folder({ "my roster.csv": "github_username\nann\n" });
    const lines = [
      "my org",
      "org",
      "nowhere.csv",
      `'${join(root, "my roster.csv")}'`,
      "2/3/2027",
      "2027-02-05",
      "EST/East",
      "Europe/Berlin",
    ];
    const { status, out, err } = await run(
      setup,
      ["--course", join(root, "c")],
      {},
      { lines, isTerminal: true },
    );
    expect([status, err.match(/takes|Cannot read|could have/g).length]).toEqual([0, 4]);
    expect(out).toMatch(
      /2027-02-05 23:59:59 \(Europe\/Berlin\). Late work loses 10%[^]*Next: npm run distribute -- --yes/,
    );
    expect(JSON.parse(readFileSync(join(root, "c/course.json"), "utf8"))).toEqual({
      ...{ format: 1, org: "org", timeZone: "Europe/Berlin", counts: "best" },
      assignments: { sums: { deadline: "2027-02-05" } },
    });
    expect(readFileSync(join(root, "c/.gitignore"), "utf8")).toBe("/out/\n");
  });

  test.each([
    [[], "--org is required"],
    [["--org", "org"], "--roster is required"],
    [["--org", "org", "--roster", "R", "--deadline", "2027-02-05"], "needs --time-zone"],
    [
      [
        "--org",
        "org",
        "--roster",
        "R",
        "--deadline",
        "2027-03-14 02:30",
        "--time-zone",
        "America/New_York",
      ],
      "is skipped",
    ],
  ])("refuses %j, and writes nothing", async (args, message) => {
    const root = folder({ R: "github_username\nann\n" });
    const flags = [
      ...args.map((it) => (it === "R" ? join(root, it) : it)),
      "--course",
      join(root, "c"),
    ];
    expect(await run(setup, flags)).toMatchObject({ status: 2, err: saying(message) });
    expect(existsSync(join(root, "c"))).toBe(false);
  });

  test("changes only what it is given, keeps the earlier roster, and takes another tool's prefix", async () => {
    const course = await newCourse("a", { rules: { counts: "last", graceMinutes: 5 } });
    course.github.repository("cs1-sums-b").push(at(4), RIGHT);
    const roster = join(folder({ "new.csv": "github_username\nb\n" }), "new.csv");
    expect((await course.kit(`setup --prefix cs1-sums --roster '${roster}'`)).out).toContain(
      "Next: npm run status",
    );
    expect(JSON.parse(readFileSync(course.path("course.json"), "utf8"))).toMatchObject({
      counts: "last",
      graceMinutes: 5,
    });
    expect(readFileSync(course.path("roster-earlier.csv"), "utf8")).toBe("github_username\na");
    expect((await course.status()).rows.b.score).toBe("100");
  });
});

describe("the course", () => {
  test("is course/ for a command with no path, and is not used by one with a path", async () => {
    const course = await newCourse("a");
    course.student("a", [at(6), RIGHT]);
    const cwd = process.cwd();
    process.chdir(course.root);
    onTestFinished(() => process.chdir(cwd));
    for (const line of ["collect", "class", "post --yes"])
      expect((await course.paste(line)).status).toBe(0);
    expect(course.rows.a.score).toBe("90");
    expect((await course.paste("status")).out).toMatch(
      /Next:\n[^]*canvas.csv[^]*\n +npm run post -- --yes\n$/,
    );

    await course.paste("collect --org org --prefix sums --out in");
    const scoreWith = async (flags) => (
      await course.paste(`class in --out out ${flags}`),
      csvRows(readFileSync("out/grades.csv"))[0].score
    );
    expect([await scoreWith(""), await scoreWith("--course course")]).toEqual(["100", "90"]);
  });

  test("finds a sheet where the releases had it, and refuses two", async () => {
    const course = await newCourse("a");
    course.student("a", [at(4), TEN]);
    writeFileSync(course.path("adjustments.csv"), "username,adjustment,reason\na,1,x\n");
    expect(await course.kit("status")).toMatchObject({ status: 2, err: saying("Keep one") });
    fs.rmSync(course.path("sums/adjustments.csv"));
    expect((await course.status()).rows.a.score).toBe("11");
  });

  test.each([
    [{ count: "best" }, {}, 'unknown key "count"'],
    [{ counts: "first" }, {}, '"counts" must be "last" or "best"'],
    [{ graceMinutes: "10" }, {}, '"graceMinutes" must be a whole number'],
    [{ timeZone: undefined }, {}, 'needs a "timeZone"'],
    [{}, { dedline: "2027-02-05" }, '"assignments.sums" has the unknown key "dedline"'],
  ])("refuses %j %j", async (rules, entry, message) => {
    const { status, err } = await (await newCourse("a", { rules, entry })).kit("status");
    expect([status, err, err]).toEqual([2, saying("course.json: "), saying(message)]);
  });

  test("is not posted after an edit, until it is graded again", async () => {
    const course = await newCourse("a");
    course.student("a", [at(4), TEN]);
    expect((await course.kit("post --yes")).err).toContain("no grades yet. Run: npm run status");
    await course.status();
    writeFileSync(course.path("sums/adjustments.csv"), "username,adjustment,reason\na,1,x\n");
    expect(await course.kit("post --yes")).toMatchObject({ status: 2, err: saying("has changed") });
    expect(course.github.writes()).toEqual([]);
  });
});

describe("status", () => {
  test("before the deadline says who is stuck or has no access, and asks for no marking", async () => {
    const course = await newCourse("done wrong broken idle invited absent", BY_HAND);
    course.now = at(3);
    expect((await course.kit("status")).out).toMatch(
      /nothing has been collected[^]*distribute -- --yes/,
    );
    for (const [name, text] of Object.entries({ done: RIGHT, wrong: WRONG, broken: BROKEN }))
      course.student(name, [at(2), answered(text, "So")]);
    const idle = course.student("idle");
    course.student("invited").invitations.push({ invitee: { login: "Invited" } });
    const { out, rows } = await course.status();
    expect(out).toMatch(
      /^Progress by the checks, as of 2027-02-03 12:00:00 .*\n1 of 6 pass every check.*\nNo repository \(1\): absent.\nNo access.*: invited.\nNot started \(1\): idle.\n.*does not load \(1\): broken.\nStuck at stage 2 \(1\): wrong./,
    );
    expect(out).not.toMatch(/held|mark|post/);
    expect(rows.done).toMatchObject({ score: "", held: "" });
    expect(existsSync(course.path("out/sums/grades/marking"))).toBe(false);
    expect(course.read("report.html")).toMatch(/5 scores from the checks, as of 2027-02-03/);
    idle.push(at(3), TEN);
    expect((await course.status()).out).toContain("Pushed since the last run (1): idle.");
    expect(course.github.writes()).toEqual([]);
  });

  test("with no network or no token says so, and reports from what it has", async () => {
    const course = await newCourse("a");
    course.student("a", [at(4), WRONG]);
    await course.status();
    course.github.faults.push(offline);
    course.now = at(21);
    for (course.env of [course.env, {}]) {
      const { status, out, rows } = await course.status();
      expect([status, rows.a.score]).toEqual([0, "82"]);
      expect(out).toMatch(/^Could not collect from GitHub.*\nSums, as of 2027-02-20 12:00:00/);
    }
  });

  test("fits a first collection into an hour's limit, and then fetches and grades one version for one push", async () => {
    const size = process.env.SLOW_TESTS ? 300 : 20;
    const names = Array.from({ length: size }, (_, i) => `student-${i}`);
    const course = await newCourse(names.join(" "));
    const repos = names.map((name) => {
      const own = (step) => [
        at(3),
        work(`${step < 9 ? files.BEGUN : files.RIGHT}// ${name} ${step}\n`),
      ];
      const repo = course.student(name);
      repo.move(at(1), "feedback", repo.head, { by: "staff-1" });
      repo.push(at(1), STARTER, { by: "staff-1", message: "Given-by: wordle-kit" });
      for (let step = 0; step < 10; step++) repo.push(...own(step));
      return repo;
    });
    await course.status();
    const { requests } = course.github;
    const count = (pattern) => requests.filter((line) => pattern.test(line)).length;
    expect((count(/^GET/) * 300) / size).toBeLessThan(5000);
    expect((count(/graphql/) * 300) / size).toBeLessThan(5000);
    // A full score on the last push settles it, so no earlier version was graded.
    expect(course.sent.filter(({ text }) => text.includes("// student"))).toHaveLength(size);

    requests.length = course.sent.length = 0;
    const commit = repos[3].push(at(4), work(`${files.RIGHT}// New`));
    expect((await course.status()).rows["student-3"].commit).toBe(commit);
    expect(requests.filter((line) => /\/git\//.test(line))).toEqual([saying(`trees/${commit}`)]);
    expect(count(/graphql/)).toBe(2);
    expect(course.sent.map(({ text }) => text)).toEqual([saying("// New")]);
  });

  test("works out advice only for the version that counts", async () => {
    const course = await newCourse("a");
    course.student("a", [at(2), WRONG], [at(3), TEN], [at(4), work(files.sums("return 1;"))]);
    await course.status();
    expect(course.sent.filter(({ hasAdvice }) => hasAdvice)).toHaveLength(1);
    expect(JSON.parse(course.read("results/a.json"))).not.toHaveProperty("lacksAdvice");
  });
});

describe("by the rule last", () => {
  test("a right file behind three broken pushes is held, and the hold names the student's own push", async () => {
    const course = await newCourse("a", LAST);
    const repo = course.student("a");
    const right = repo.push(at(4), RIGHT);
    repo.give(at(4));
    for (const n of [1, 2, 3]) repo.push(at(5), work(`${files.RIGHT}{ // ${n}`));
    const { out, rows } = await course.status();
    expect([rows.a, out]).toMatchObject([
      held("scores 100"),
      saying(`decide -- a commit ${right.slice(0, 12)}`),
    ]);
  });

  test("better work in an earlier push or on a branch is named to the staff and the student", async () => {
    const course = await newCourse("a b", LAST);
    const [a, b] = [
      course.student("a", [at(4), RIGHT], [at(5), WRONG]),
      course.student("b", [at(3), TEN], [at(4), RIGHT, { branch: "fix" }]),
    ];
    const { out, rows } = await course.status();
    expect(rows).toMatchObject({
      a: { score: "82", notes: saying("scores 100") },
      b: { score: "10" },
    });
    expect(out).toMatch(
      /a has 82, and 100 in the earlier commit.* b has 10, and 100 on the branch fix/,
    );
    await course.kit("post --yes");
    expect([a, b].flatMap(onShow)).toEqual([
      saying("scores 100 / 100"),
      saying("on the branch `fix` scores 100"),
    ]);
  });

  test("work on a branch stays held when it is merged too late and deleted, even if GitHub forgets it", async () => {
    const course = await newCourse("a", LAST);
    const repo = course.student("a");
    const commit = repo.push(at(4), RIGHT, { branch: "fix" });
    await course.status();
    repo.activity.length = 0;
    repo.move(at(12), "main", commit);
    repo.move(at(12), "fix", null);
    expect((await course.status()).rows.a).toMatchObject(
      held("on the branch fix, which scores 100"),
    );
    expect(csvRows(course.read("changes.csv"))).toEqual([]);
  });

  test("work at another path is told where to go", async () => {
    const course = await newCourse("a", LAST);
    course.student("a", [at(4), { "src/Sums.ts": "{" }]);
    expect((await course.status()).rows.a.notes).toContain(
      "If that is your work, move it to work/.",
    );
  });
});

describe("by the rule best", () => {
  test("a latecomer is not held because GitHub lists no push of the starter", async () => {
    const course = await newCourse("a");
    course.student("a", [at(6), RIGHT]).activity.pop();
    expect((await course.status()).rows.a).toMatchObject({ score: "90", held: "" });
  });

  test("the best push on time counts, the later of equals, and the grace is added to every deadline", async () => {
    const course = await newCourse("a b c d", { rules: { graceMinutes: 10 } });
    const a = course.student("a", [at(2), RIGHT]);
    const later = a.push(at(3), work(`${files.RIGHT}// Again`));
    a.push(at(4), BROKEN);
    course.student("b", [at(6, "00:09"), RIGHT]);
    course.student("c", [at(6, "00:10"), RIGHT], [at(6, "00:11"), BROKEN]);
    course.student("d", [at(8, "00:09"), RIGHT]);
    await course.kit("decide d extension 2027-02-07");
    expect((await course.status()).rows).toMatchObject({
      a: { score: "100", commit: later },
      b: { score: "100" },
      c: { score: "90" },
      d: { score: "100" },
    });
    await course.kit("post --yes");
    expect(onShow(a)[0]).toMatch(
      /23:59:59[^]*after 10 minutes of grace, loses 10% a day, for up to 3 days[^]*the checks score it best/,
    );
  });

  test("a collection that lacks a version is held until it is collected again", async () => {
    const course = await newCourse("a");
    const repo = course.student("a");
    const right = repo.push(at(3), RIGHT);
    repo.push(at(4), WRONG);
    await course.kit("collect");
    const path = course.path("out/sums/submissions/collection.json");
    const stored = JSON.parse(readFileSync(path, "utf8"));
    delete stored.students[0].snapshots[right];
    writeFileSync(path, JSON.stringify(stored));
    await course.kit("class");
    expect(course.rows.a).toMatchObject(held(`lacks the commit ${right.slice(0, 7)}`));
    expect((await course.status()).rows.a.score).toBe("100");
  });

  test("a script's pushes past the limit hold the grade, and a decision fetches its commit", async () => {
    const course = await newCourse("a");
    const repo = course.student("a");
    const right = repo.push(at(2), RIGHT);
    for (let i = 0; i < MOST_PUSHES; i++) repo.push(at(3), TEN);
    expect((await course.status()).rows.a).toMatchObject(
      held(`Only the newest ${MOST_PUSHES} pushes`),
    );
    expect((await course.kit(`decide a commit ${right} --reason Found`)).out).toContain(
      "now, 100 / 100",
    );
  });
});

test.each(["last", "best"])(
  "by the rule %s, answers that come 20 minutes late are marked, and take that push's penalty",
  async (counts) => {
    const course = await newCourse("a", { ...BY_HAND, rules: { counts } });
    const repo = course.student(
      "a",
      [at(4), answered(RIGHT, "")],
      [at(6, "00:20"), answered(RIGHT, "Because")],
    );
    const { out } = await course.status();
    const [, from, to] = /fill in (.*)\. Put the saved sheet in (.*)\.$/m.exec(out);
    writeFileSync(from, readFileSync(from, "utf8").replace("Because,", "Because,10"));
    renameSync(from, join(to, "all.csv"));
    expect((await course.status()).rows.a).toMatchObject({
      score: "109",
      penalty: "1",
      days_late: "0",
    });
    await course.kit("post --yes");
    expect(onShow(repo)[0]).toMatch(
      /10 \/ 10, from the commit[^]*for answers from another push: 1/,
    );
    expect(onShow(repo)[0]).not.toMatch(/still empty|were not marked/);
  },
);

describe("no total before its time", () => {
  test.each([
    [4, 6],
    [7, 12],
  ])("grades of the %ith are not posted on the %ith", async (graded, posted) => {
    const course = await newCourse("a");
    course.student("a");
    course.now = at(graded);
    await course.status();
    course.now = at(posted);
    expect(await course.kit("post --yes")).toMatchObject({
      status: 2,
      err: saying("has now passed. Run: npm run status"),
    });
  });

  test("a student whose extension is running has none, and one that was posted is withdrawn", async () => {
    const course = await newCourse("a b");
    course.now = at(9);
    const [a] = [course.student("a"), course.student("b", [at(4), RIGHT])];
    await course.status();
    await course.kit("post --yes");
    expect((await course.kit("decide a extension 2027-02-15")).out).toContain(
      "a: before, 0 / 100; now, no total until 2027-02-15 23:59:59",
    );
    expect((await course.status()).out).toContain(
      "No total during an extension: a until 2027-02-15",
    );
    expect(course.read("canvas.csv") + course.read("moodle.csv")).not.toContain(",a,");
    await course.kit("post --yes");
    expect(onShow(a)).toEqual([]);
    a.push(at(15), RIGHT);
    course.now = at(16);
    expect((await course.status()).rows.a.score).toBe("100");
  });

  test.each([
    [4, 4, "The deadline has not passed"],
    [7, 7, "Late days are still running"],
  ])(
    "post warns of grades of the %ith on the %ith, and the comment says until when a push can count",
    async (graded, posted, warning) => {
      const course = await newCourse("a");
      const repo = course.student("a");
      course.now = at(graded);
      await course.status();
      course.now = at(posted);
      expect((await course.kit("post")).err).toContain(warning);
      await course.kit("post --yes");
      expect(onShow(repo)[0]).toContain("a push can count until `2027-02-08 23:59:59");
    },
  );
});

test("partners with two deadlines are named, and their comment is true of both", async () => {
  const course = await newCourse("github_username,repository\na,sums-pair\nb,sums-pair\n");
  const repo = course.student("pair", [at(10), RIGHT]);
  await course.kit("decide b extension 2027-02-12");
  const { err, rows } = await course.status();
  expect([rows.a.score, rows.b.score, err]).toEqual([
    "0",
    "100",
    saying("b has a later deadline than a"),
  ]);
  await course.kit("post --yes");
  expect(onShow(repo)).toEqual([saying("Each is in the course's gradebook")]);
  expect(onShow(repo)[0]).not.toMatch(/\/ 100|02-12/);
});

describe("what was collected", () => {
  test.each(["", "export function double"])(
    "and then became %j is held, and fetched again",
    async (text) => {
      const course = await newCourse("a", LAST);
      const { head } = course.student("a", [at(4), RIGHT]);
      await course.status();
      writeFileSync(course.path(`out/sums/submissions/a/${head}/work/Sums.ts`), text);
      await course.kit("class");
      expect(course.rows.a).toMatchObject(held("is not the file that was pushed"));
      expect((await course.status()).rows.a.score).toBe("100");
    },
  );

  test("is the very bytes that were pushed, also where GraphQL gives other text", async () => {
    const course = await newCourse("a");
    const bytes = Buffer.from(`// Zoë\n${files.RIGHT}`, "latin1");
    const { head } = course.student("a", [at(4), work(bytes)]);
    await course.kit("collect");
    expect(readFileSync(course.path(`out/sums/submissions/a/${head}/work/Sums.ts`))).toEqual(bytes);
  });

  test("on a full disk ends in a plain message, with no stray file", async () => {
    const course = await newCourse("a");
    course.student("a", [at(4), RIGHT]);
    const write = fs.writeFileSync;
    vi.spyOn(fs, "writeFileSync").mockImplementation((path, content) => {
      write(path, content);
      if (path.includes("work")) throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
    });
    const { status, err } = await course.kit("collect");
    expect([status, err]).toEqual([
      1,
      expect.stringMatching(/^Cannot write .*Sums.ts: the disk is full/),
    ]);
    expect(fs.readdirSync(course.path("out"), { recursive: true }).join()).not.toMatch(
      /\.tmp|\.lock/,
    );
  });
});

describe("sheets", () => {
  test("a student who has dropped is named, and gets no grade, though they have a decision", async () => {
    const course = await newCourse("github_username,Enrollment Status\na,Enrolled\nb,Dropped\n");
    for (const name of "ab") course.student(name, [at(4), TEN]);
    writeFileSync(course.path("sums/adjustments.csv"), "username,extension\nb,2027-02-09\n");
    const { err, rows } = await course.status();
    expect([Object.keys(rows), err.match(/no longer enrolled: b/g).length]).toEqual([["a"], 1]);
  });

  test("a total far above the maximum is held, and one just above it is named", async () => {
    const course = await newCourse("a b c");
    for (const name of "abc") course.student(name, [at(4), RIGHT]);
    writeFileSync(
      course.path("sums/adjustments.csv"),
      "username,points,score,reason\na,85,,x\nb,,850,x\nc,2,,x\n",
    );
    const { err, rows } = await course.status();
    expect(rows).toMatchObject({ a: held("185 / 100"), b: held("850 / 100"), c: { score: "102" } });
    expect(err).toMatch(/"points" is added to each total[^]*c: the total is 102 \/ 100/);
  });

  test("a marker's comment that became #NAME? is held with its row", async () => {
    const course = await newCourse("a", BY_HAND);
    course.student("a", [at(4), answered(RIGHT, "So")]);
    writeFileSync(
      course.path("sums/marks/a.csv"),
      "username,question,answer,points,comment\na,why,So,5,#NAME?\n",
    );
    expect((await course.status()).rows.a).toMatchObject({
      ...held("row 2: a spreadsheet has made #NAME?"),
      why_comment: "",
    });
  });

  test("a grade in the gradebook that the kit did not export is named", async () => {
    const course = await newCourse("github_username,id\na,1\nb,2\n");
    const [a] = [..."ab"].map((name) => course.student(name, [at(3), TEN]));
    await course.status();
    a.push(at(4), RIGHT);
    writeFileSync(
      course.path("sums/canvas.csv"),
      "Student,ID,SIS User ID,SIS Login ID,Section,Sums (7)\n Points Possible,,,,,50\nA,8,1,a,X,5.00\nB,9,2,b,X,45\n",
    );
    for (let run = 0; run < 2; run++)
      expect((await course.status()).err.match(/.*did not export.*/g)).toEqual([
        expect.stringMatching(/row 4, B: has 45.* make it 5/),
      ]);
  });

  test("untouched starters of an earlier release are no copies, and a second repository is named", async () => {
    const old = `${files.UNTOUCHED}export const release = 1;`;
    const root = folder({ "in/sam/Sums.ts": old, "in/bonus-sam/Sums.ts": old });
    const { sheet, err } = await graded(root);
    expect([sheet("copies.csv"), err]).toEqual([
      [],
      saying("bonus-sam is taken for a student, but may be another repository of sam"),
    ]);
  });
});

test("without a course, class and post name a flag that was forgotten, until it is given again", async () => {
  const term = await newTerm();
  term.student("a", [at(4), TEN]);
  term.adjust("username,adjustment,reason", "a,5,x");
  await term.rows();
  const { adjustments } = term.flags;
  delete term.flags.adjustments;
  for (const command of [term.grade, term.grade, term.post])
    expect((await command()).err).toContain(
      `without --adjustments, which an earlier run had (${adjustments})`,
    );
  expect((await term.grade(["--adjustments", adjustments])).err).not.toContain("without");
});

describe("one run at a time", () => {
  test("two runs of each command leave whole outputs and one comment", async () => {
    const course = await newCourse("a b");
    const repos = [..."ab"].map((name) => course.student(name, [at(4), RIGHT]));
    for (const line of ["collect", "class", "post --yes"]) {
      const runs = await Promise.all([course.kit(line), course.kit(line)]);
      expect(runs.map(({ status }) => status)).toEqual([0, 0]);
    }
    expect(repos.map(({ comments }) => comments.length)).toEqual([1, 1]);
  });

  test("the lock of a killed run needs no hand", async () => {
    const root = folder({ "in/a/Sums.ts": files.RIGHT });
    mkdirSync(join(root, "out/.lock"), { recursive: true });
    const aWhileAgo = new Date(Date.now() - 9500);
    utimesSync(join(root, "out/.lock"), aWhileAgo, aWhileAgo);
    expect((await graded(root)).rows.a.score).toBe("100");
  });

  test.each([2, 99])(
    "a comment that lands %i requests after its timeout is the only one",
    async (delay) => {
      const course = await newCourse("a");
      const repo = course.student("a", [at(4), RIGHT]);
      await course.status();
      let land;
      course.github.faults.push(
        failing(/^POST .*comments/, (carryOut) => ((land = carryOut), [0]), 1),
        () => void (land && --delay === 0 && land()),
      );
      const { status } = await course.kit("post --yes");
      expect(status).toBe(delay > 0 ? 1 : 0);
      if (delay > 0) land();
      expect(onShow(repo)).toHaveLength(1);
    },
  );

  test("a comment of a run on another machine is not left beside ours", async () => {
    const course = await newCourse("a");
    const repo = course.student("a", [at(4), RIGHT]);
    await course.status();
    course.github.faults.push(
      failing(/^POST .*comments/, (carryOut) => (carryOut(), carryOut()), 1),
    );
    await course.kit("post --yes");
    expect([repo.comments.length, onShow(repo).length]).toEqual([2, 1]);
  });
});

describe("whatever is pushed", () => {
  const numRuns = process.env.SLOW_TESTS ? 150 : 12;
  const versions = fc.constantFrom(
    RIGHT,
    WRONG,
    TEN,
    STARTER,
    BROKEN,
    {},
    { ...STARTER, "Sums.ts": files.RIGHT },
  );
  const timeOf = (i) => new Date(Date.parse(at(3)) + i * 13 * 3600_000).toISOString();

  test("the grades are the same whichever days collect ran on", async () => {
    const step = fc.record({
      push: versions,
      where: fc.constantFrom("main", "main", "main", "side", "side", "merged", "deleted", "given"),
      collects: fc.boolean(),
    });
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 4, maxLength: 14 }),
      fc.constantFrom("last", "best"),
      async (steps, counts) => {
        const sheets = [];
        for (const isWatched of [true, false]) {
          const course = await newCourse("a", { rules: { counts } });
          const repo = course.student("a");
          for (const [i, { push, where, collects }] of steps.entries()) {
            const [now, side] = [(course.now = timeOf(i)), repo.heads.get("side")];
            if (where === "given") repo.give(now);
            else if (where === "main" || where === "side") repo.push(now, push, { branch: where });
            else if (side)
              repo.move(now, ...(where === "merged" ? ["main", side] : ["side", null]));
            if (collects && isWatched) await course.kit("collect");
          }
          course.now = at(20);
          sheets.push((await course.status()).rows);
        }
        expect(sheets[0]).toEqual(sheets[1]);
      },
    );
    await fc.assert(property, { seed: 23, numRuns });
  });

  test("by the rule best, one more push never lowers the points from the checks", async () => {
    const property = fc.asyncProperty(
      fc.array(versions, { minLength: 3, maxLength: 13 }),
      async (pushes) => {
        const names = pushes.map((_, i) => `s${i}`);
        const course = await newCourse(names.join(" "));
        // Each student has one push more than the one before.
        for (const [i, name] of names.entries())
          course.student(name, ...pushes.slice(0, i + 1).map((it, n) => [timeOf(n), it]));
        const rows = Object.values((await course.status()).rows);
        for (const points of [
          rows.map((row) => Number(row.raw_score)),
          rows.map((row) => row.raw_score - row.penalty),
        ])
          expect(points).toEqual(points.toSorted((a, b) => a - b));
      },
    );
    await fc.assert(property, { seed: 23, numRuns });
  });
});
