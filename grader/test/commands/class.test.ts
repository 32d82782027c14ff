import { execFileSync } from "node:child_process";
import fs, {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import * as post from "../../commands/post";
import { makeStarter } from "../../release/make-starter";
import { at, DUE, failingOn, graded, newTerm, work } from "../course/term";
import releasedTerm from "../fixtures/released-term.json";
import { toy } from "../fixtures/toy/assignment";
import { BEGUN, RIGHT, sums, UNTOUCHED, WRONG } from "../fixtures/toy/submissions";
import { standIn } from "../github/stand-in";
import { csvRows, folder, run, settingsFile } from "../helpers";

const saying = (text) => expect.stringContaining(text);

test("every kind of student gets a row, and one bad submission changes no other", async () => {
  const root = folder({
    "in/Right/Sums.ts": RIGHT,
    "in/classic/work/Sums.ts": WRONG,
    "in/throws/Sums.ts": sums(undefined, "throw new Error();"),
    "in/untouched/Sums.ts": UNTOUCHED,
    "in/empty/notes.txt": "",
    "in/stranger/Sums.ts": BEGUN,
    "in/.DS_Store": "",
    "roster.csv":
      "username,name\nright,=1+1\nclassic,<b>x</b>\nthrows,\nuntouched,\nempty,\nabsent,\nby-email,\n,Unlinked\n",
    "sheet.csv": "username,adjustment,reason\nclassic,-2.5,@late form\nby-email,70,Sent by email\n",
  });
  const { status, out, err, rows, read } = await graded(root, [
    "--roster",
    "./roster.csv",
    "--adjustments",
    "./sheet.csv",
  ]);
  expect(status).toBe(0);
  expect(Object.values(rows).map((row) => [row.username, row.status, row.score].join())).toEqual([
    "right,graded,100",
    "classic,graded,79.5",
    "throws,graded,10",
    "untouched,not-started,0",
    "empty,missing,",
    "absent,missing,",
    "by-email,missing,70",
    ",missing,",
    "stranger,graded,10",
  ]);
  expect(rows.right).toMatchObject({ name: "'=1+1", stage_2: "90", max_score: "100" });
  expect(rows.classic).toMatchObject({
    raw_score: "82",
    adjustment: "-2.5",
    adjustment_reason: "'@late form",
  });
  expect(out).toContain("3 graded, 1 not started, 4 missing");
  expect(readdirSync(join(root, "out/code"))).toEqual([
    "classic.ts",
    "right.ts",
    "throws.ts",
    "untouched.ts",
  ]);
  expect(read("code/classic.ts")).toBe(WRONG);
  expect(err).toContain("stranger: Matches no one on the roster.");
  expect(JSON.parse(read("results/classic.json")).score).toBe(82);
  expect(read("results/classic.md")).toContain("79.5 / 100");
  expect(read("report.html")).not.toContain("<b>x</b>");
  expect(csvRows(read("moodle.csv")).map((row) => row.Username)).toEqual([
    "right",
    "classic",
    "throws",
    "untouched",
    "by-email",
  ]);
  expect(read("canvas.csv")).toMatch(
    /^Student,ID,SIS User ID,SIS Login ID,Section,Sums\r\n {4}Points Possible,,,,,100\r\n'=1\+1,,,right,,100/,
  );
});

test.each([
  ["gh classroom clone", "in/sums-submissions/sums-student-1", []],
  ["gh teacher download", "in/cs-1-sums_submissions_2027_02_06_T_10_00_00/cs-1-sums-student-1", []],
  ["a folder of any name, with a roster", "in/cs-1-sums-student-1", ["--roster", "./roster.csv"]],
  ["a folder of any name, with a prefix", "in/cs-1-sums-student-1", ["--prefix", "cs-1-sums"]],
  ["plain folders", "in/student-1", []],
])("the username is found in the layout of %s", async (_, path, flags) => {
  const root = folder({
    [`${path}/work/Sums.ts`]: BEGUN,
    [`${path}/collection.json`]: "{}",
    "roster.csv": "username\nstudent-1\n",
  });
  expect((await graded(root, flags)).sheet("grades.csv")).toMatchObject([
    { username: "student-1", score: "10" },
  ]);
});

describe("a clone", () => {
  function clone() {
    const root = folder({ "in/one/work/Sums.ts": "" });
    const cwd = join(root, "in/one");
    const git = (day, ...args) =>
      execFileSync(
        "git",
        ["-c", "user.name=Synthetic", "-c", "user.email=s@example.edu", ...args],
        {
          cwd,
          env: { ...process.env, GIT_COMMITTER_DATE: `2027-02-${day}T10:00:00Z` },
          stdio: "pipe",
        },
      )
        .toString()
        .trim();
    git("01", "init", "-b", "main");
    function commit(day, text, message = "Work") {
      writeFileSync(join(cwd, "work/Sums.ts"), text);
      git(day, "add", ".");
      git(day, "commit", "--allow-empty", "-m", message);
      return git(day, "rev-parse", "HEAD");
    }
    const row = async (...flags) =>
      (await graded(root, ["--config", settingsFile(DUE), ...flags])).rows.one;
    return { root, git, commit, row };
  }

  test("is graded by its commit dates, says so, and a late commit does not lower it", async () => {
    const { commit, row } = clone();
    commit("03", BEGUN);
    const onTime = commit("04", WRONG);
    commit("05", WRONG, "Update\n\nGiven-by: wordle-kit");
    commit("07", RIGHT);
    expect(await row()).toMatchObject({
      score: "82",
      commit: onTime,
      pushed_at: "",
      committed_at: "2027-02-04T10:00:00.000Z",
      notes: saying("Only the commit date is known"),
    });
  });

  test("is held for work in an earlier commit or on a branch, until a commit is pinned", async () => {
    const { root, git, commit, row } = clone();
    const earlier = commit("03", WRONG);
    commit("04", "{");
    expect(await row()).toMatchObject({ score: "", held: saying(earlier.slice(0, 7)) });
    git("04", "checkout", "-b", "fix");
    const fix = commit("06", RIGHT);
    git("06", "checkout", "main");
    expect(await row()).toMatchObject({
      held: saying("on the branch fix"),
      notes: saying("Newer work is on fix"),
    });
    writeFileSync(join(root, "sheet.csv"), `username,commit,reason\none,${fix.slice(0, 8)},Asked`);
    expect(await row("--adjustments", "./sheet.csv")).toMatchObject({ score: "90", commit: fix });
  });

  test("whose history cannot be read is graded as it stands, with a note", async () => {
    const root = folder({ "in/one/Sums.ts": BEGUN, "in/one/.git/HEAD": "damaged" });
    expect((await graded(root)).rows.one).toMatchObject({
      score: "10",
      notes: saying("could not read"),
    });
  });
});

test("work that lies a folder away is held, and partners share a folder", async () => {
  const root = folder({
    "in/nested/sums-main/work/Sums.ts": RIGHT,
    "in/top/work/Sums.ts": UNTOUCHED,
    "in/top/Sums.ts": RIGHT,
    "in/team/Sums.ts": WRONG,
    "in/b/Sums.ts": UNTOUCHED,
    "roster.csv": "username,repository\nnested,\ntop,\na,Team\nb,team\n",
  });
  expect((await graded(root, ["--roster", "./roster.csv"])).sheet("grades.csv")).toMatchObject([
    { score: "", held: saying("at sums-main/work/Sums.ts") },
    { score: "", held: saying("at Sums.ts") },
    { username: "a", score: "82" },
    { username: "b", score: "82" },
  ]);
});

test("an odd name costs nothing, and a folder that cannot be read costs its own row", async () => {
  const names = ["🙂".repeat(28), `${"🙂".repeat(28)}!`, "main.ts", "sums.ts", "Sums.ts.js"];
  const root = folder(
    Object.fromEntries(names.map((name) => [`in/${name.replace(/^sums/, "Sums")}/Sums.ts`, BEGUN])),
  );
  symlinkSync("loop", join(root, "in/loop"));
  symlinkSync("nowhere", join(root, "in/lost"));
  const { status, rows } = await graded(root);
  expect(names.map((name) => rows[name.toLowerCase()].score)).toEqual(names.map(() => "10"));
  expect([status, rows.loop.status, rows.lost.status]).toEqual([1, "grader-error", "grader-error"]);
  expect(readdirSync(join(root, "out/results"))).toHaveLength(3 * 7);
});

describe("the file to import", () => {
  const files = {
    "in/one/Sums.ts": BEGUN,
    "in/two/Sums.ts": RIGHT,
    "in/excused/Sums.ts": BEGUN,
    "in/exempt/Sums.ts": BEGUN,
    "roster.csv":
      "username,name,id,email\none,Same Name,00123,one@example.edu\ntwo,Same Name,55,two@example.edu\nabsent,Absent,3,absent@example.edu\nexcused,Excused,4,\nexempt,Exempt,,\n",
  };
  const canvas = [
    "Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (6),Sums (7),Sums Current Score",
    ",,,,,,,Manual Posting,",
    "    Points Possible,,,,,,5.00,25.00,(read only)",
    '"Name, Same",55,00123,a,A,- see me,4,,80',
    '"Name, Same",56,55,b,A,,,1,',
    "Absent,57,3,c,A,,,12,",
    "Excused,59,4,e,A,,,EX,",
    "Same Name,58,9,d,A,,,7,",
    '"Student, Test",60,,f00,A,,,,',
  ].join("\r\n");
  const lines = (...rows) => rows.map((row) => `${row}\r\n`).join("");
  async function made(lms, content, flags = [], more = {}) {
    const root = folder({ ...files, "export.csv": content, ...more });
    const ran = await graded(root, [
      "--roster",
      "./roster.csv",
      `--${lms}`,
      "./export.csv",
      ...flags,
    ]);
    return { status: ran.status, err: ran.err, csv: ran.status === 0 && ran.read(`${lms}.csv`) };
  }

  test("into Canvas has the identifying columns and ours, for those with a grade, on its own scale", async () => {
    const { csv, err } = await made("canvas", canvas);
    expect(csv).toBe(
      lines(
        "Student,ID,SIS User ID,SIS Login ID,Section,Sums (7)",
        "    Points Possible,,,,,25.00",
        '"Name, Same",55,00123,a,A,2.5',
        '"Name, Same",56,55,b,A,25',
      ),
    );
    expect(err).toMatch(
      /row 6, Absent: has no grade[^]*row 7, Excused: is excused[^]*row 8, Same Name: matches no one/,
    );
  });

  test("into Canvas uses a column with 'Final Grade' in its name, and leaves out N/A", async () => {
    const { csv, err } = await made(
      "canvas",
      canvas.replace("Sums (7)", "Sums Final Grade (55)").replace(",1,", ",N/A,"),
    );
    expect(csv).toMatch(/,Sums Final Grade \(55\)\r\n.*25.00\r\n.*,2.5\r\n$/);
    expect(err).toMatch(/Canvas may skip[^]*row 5, Name, Same: does not have this assignment/);
  });

  test("into Moodle is joined by email, stays within range, and takes its column and scale from the settings", async () => {
    const config = settingsFile({ gradebook: { column: "Lab 3", outOf: 20 } });
    const { csv, err } = await made(
      "moodle",
      lines(
        "First name;Last name;ID number;Department;Email address;Assignment: Lab 3 (Real);Assignment: Lab 3 (Feedback);Quiz: Sums (Real);Last downloaded from this course",
        "A;B;;CS;ONE@example.edu;-;Good;3;1800000000",
        "C;D;;CS;two@example.edu;-;;3;1800000000",
        "E;F;;CS;absent@example.edu;-;;3;1800000000",
        "G;H;;CS;;-;;3;1800000000",
      ),
      ["--config", config, "--adjustments", "./sheet.csv"],
      { "sheet.csv": "username,adjustment,reason\ntwo,5,Extra\n" },
    );
    expect(csv).toBe(
      lines(
        "First name;Last name;ID number;Email address;Assignment: Lab 3 (Real)",
        "A;B;;ONE@example.edu;2",
        "C;D;;two@example.edu;20",
      ),
    );
    expect(err).toMatch(/identify the users by Email address[^]*excused is not in/);
  });

  test("into Moodle's grading worksheet fills Grade, out of its maximum", async () => {
    const { csv } = await made(
      "moodle",
      lines(
        'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"',
        'Participant 7,One,one@example.edu,Submitted,,"20,00",-,Good',
      ),
    );
    expect(csv).toBe(
      lines(
        "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)",
        'Participant 7,One,one@example.edu,2,"20,00",-',
      ),
    );
  });

  test("into Moodle joins to itself by Username", async () => {
    const content = lines("First name,Last name,Username,Assignment: Sums (Real)", "A,B,one,-");
    const { csv } = await made("moodle", content, [], { "roster.csv": content });
    expect(csv).toBe(content.replace(",-", ",10"));
  });

  test("into Moodle, made from the roster, has no row with a blank key", async () => {
    const { read, err } = await graded(folder(files), ["--roster", "./roster.csv"]);
    expect(csvRows(read("moodle.csv")).map((row) => row["ID number"])).toEqual([
      "00123",
      "55",
      "4",
    ]);
    expect(err).toContain("moodle.csv leaves out exempt: the roster has no id");
  });

  test.each([
    [canvas.replace("Quiz", "Sums"), "Name one with --column"],
    [canvas.replace("56,55", "56,00123"), 'row 5: the id "00123" is in row 4 too'],
    ["Student,ID,SIS User ID,SIS Login ID,Section\nSame Name,1,77,x,A\n", "No id or email"],
    [canvas.replace("25.00", "n/a"), "Give them with --out-of"],
    ["name,email\nx,one@example.edu\n", "not a Canvas export"],
  ])("is refused if the export is ambiguous or does not fit (%#)", async (content, message) => {
    expect(await made("canvas", content)).toMatchObject({ status: 2, err: saying(message) });
  });
});

test.each(
  [
    [
      { "out/grades.csv": "username\none\n" },
      ["--roster", "./out/grades.csv"],
      "would be overwritten",
    ],
    [
      { "a.csv": "username,extension\nnoe,2027-01-01\n" },
      ["--adjustments", "./a.csv"],
      'row 2: there is no student "noe"',
    ],
    [
      { "r.csv": "username\nuni\\one\n" },
      ["--roster", "./r.csv"],
      'names like "uni\\one", and the submissions like "one"',
    ],
    [{ "in/x-one/Sums.ts": "" }, ["--prefix", "x"], "both belong to one"],
    [{}, ["--jobs", "none"], "a number above 0"],
    [{ out: "" }, [], "it is not a folder"],
    [{ "out/grades.csv/x": "" }, [], "grades.csv in it is a folder"],
    [{}, ["--out", "./in/one/grades"], "a student's folder"],
    [{}, ["--out", "./in/one"], "a student's folder"],
    [{}, ["--out", "./in"], "the folder of submissions itself"],
    [{ "out/marks/a.csv": "" }, ["--marks", "./out/marks"], "must lie apart"],
    [{}, ["--marks", "./nowhere"], "there is no folder"],
    [{}, ["--earlier", "./nowhere"], "grades.json: no such file"],
    [{ "s.json": " ".repeat(1_000_001) }, ["--config", "./s.json"], "the limit is 1 MB"],
  ].map(([files, flags, message]) => [message, files, flags]),
)("is refused before any grading: %s", async (message, files, flags) => {
  const startWorker = vi.fn();
  const root = folder({ "in/one/Sums.ts": BEGUN, ...files });
  const { status, err } = await graded(root, flags, { io: { startWorker } });
  expect([status, err, startWorker.mock.calls]).toEqual([2, saying(message), []]);
});

test("an --out that cannot be written is refused before any grading", async () => {
  const root = folder({ "in/one/Sums.ts": BEGUN });
  // No mode keeps root out, and tests may run as root.
  vi.spyOn(fs, "mkdirSync").mockImplementation(() => fail("EROFS"));
  const { status, err } = await graded(root);
  expect([status, err]).toEqual([2, expect.stringMatching(/^Cannot write into .*EROFS.\n$/)]);
});

function fail(code) {
  throw Object.assign(new Error(code), { code });
}

test("when the grader breaks on a file that it has graded with these checks, the grade stays", async () => {
  const root = folder({
    "in/one/Sums.ts": BEGUN,
    "sheet.csv": "username,adjustment,reason\none,3,Oral check\n",
  });
  const flags = ["--adjustments", "./sheet.csv", "--fresh"];
  await graded(root, flags);
  const again = await graded(root, flags, { io: failingOn("return LATER") });
  expect([again.status, again.rows.one.score]).toEqual([1, "13"]);
  expect(again.err).toContain("no more processes. The earlier grade stays.");

  writeFileSync(join(root, "in/one/Sums.ts"), UNTOUCHED);
  const changed = await graded(root, flags, { io: failingOn("return LATER") });
  expect(changed.rows.one).toMatchObject({ status: "grader-error", score: "" });
});

describe("the outputs", () => {
  /** Every file but the stored results and the changes, which depend on the runs before. */
  const outputs = (root) =>
    Object.fromEntries(
      readdirSync(join(root, "out"), { recursive: true })
        .filter((path) => /\.\w+$/.test(path) && !/^(store|changes|\.)/.test(path))
        .map((path) => [path, readFileSync(join(root, "out", path), "utf8")]),
    );

  /** After this, one student has a new file and another has been dropped. */
  async function gradedOnce() {
    const root = folder({
      "in/a/Sums.ts": WRONG,
      "in/b/Sums.ts": BEGUN,
      "in/c/Sums.ts": UNTOUCHED,
    });
    await graded(root);
    writeFileSync(join(root, "in/a/Sums.ts"), RIGHT);
    rmSync(join(root, "in/b"), { recursive: true });
    return root;
  }

  test("of a dropped student go, and the staff's own files stay", async () => {
    const root = await gradedOnce();
    const own = ["results/notes.md", "results/mine.json", "code/mine.ts"];
    for (const path of own) writeFileSync(join(root, "out", path), "{}");
    await graded(root);
    const paths = Object.keys(outputs(root)).map((path) => path.replace("\\", "/"));
    expect(paths.filter((path) => /\/(b\.|notes|mine)/.test(path)).sort()).toEqual(own.sort());
  });

  test.each([
    ["a locked file", "renameSync", /out.grades\.csv$/, "EBUSY", 2, /Close this file.*grades\.csv/],
    ["a full disk", "writeFileSync", /report\.html$/, "ENOSPC", 1, /Cannot write .*report\.html/],
  ])("stay as they were after %s", async (_, method, path, code, status, message) => {
    const root = await gradedOnce();
    const [before, real] = [outputs(root), fs[method]];
    vi.spyOn(fs, method).mockImplementation((file, ...rest) =>
      path.test(file) ? fail(code) : real(file, ...rest),
    );
    const ran = await graded(root);
    expect([ran.status, ran.err]).toEqual([status, expect.stringMatching(message)]);
    expect(outputs(root)).toEqual(before);
    expect(readdirSync(join(root, "out")).filter((name) => name.startsWith("."))).toEqual([]);
  });

  test("are never mixed, wherever a run is killed, and the next run mends them", async () => {
    const { env } = await standIn();
    const whole = await gradedOnce();
    const before = outputs(whole);
    await graded(whole);
    const after = outputs(whole);
    const isPartOf = (files, all) =>
      Object.entries(files).every(([path, text]) => all[path] === text);

    let moves = 0;
    for (let isKilled = true; isKilled; moves++) {
      const root = folder({ "in/a/Sums.ts": RIGHT, "in/c/Sums.ts": UNTOUCHED });
      for (const [path, text] of Object.entries(before)) {
        mkdirSync(join(root, "out", path, ".."), { recursive: true });
        writeFileSync(join(root, "out", path), text);
      }
      // From this move on, the run can change nothing, as if it were dead.
      const [rename, remove] = [fs.renameSync, fs.rmSync];
      let left = moves;
      const isOutput = (path) => !path.includes("store");
      vi.spyOn(fs, "renameSync").mockImplementation((from, to) =>
        isOutput(to) && left-- <= 0 ? fail("KILLED") : rename(from, to),
      );
      vi.spyOn(fs, "rmSync").mockImplementation((...args) =>
        left < 0 ? fail("KILLED") : remove(...args),
      );
      isKilled = (await graded(root)).status !== 0;
      vi.restoreAllMocks();

      const found = outputs(root);
      expect(isPartOf(found, before) || isPartOf(found, after)).toBe(true);
      const posted = await run(post, [join(root, "out")], env);
      if (posted.status === 0) expect([before, after]).toContainEqual(found);
      else expect(posted.err).toContain("Run class again");
      const mended = await graded(root);
      expect(outputs(root)).toEqual(after);
      if (isKilled) expect(mended.sheet("changes.csv")).toMatchObject([{ old: "82", new: "100" }]);
    }
    expect(moves).toBeGreaterThan(20);
  });
});

describe("what the first release wrote", () => {
  test("can be posted", async () => {
    const github = await standIn();
    const repo = github.repository("sums-student-1");
    const { out } = await run(post, [join(folder(releasedTerm), "out"), "--yes"], github.env);
    expect(out).toContain("student-1: 6 / 100");
    expect(repo.comments[0].body).toMatch(/Score \| 4 \/ 100[^]*days late: 1[^]*2: Found a slip/);
  });

  test("can be graded again, and a 0 is held while the collection lacks a version", async () => {
    const { sheet } = await graded(folder(releasedTerm), ["--config", settingsFile(DUE)]);
    expect(sheet("grades.csv")).toMatchObject([
      { username: "student-1", score: "90", pushed_at: "2027-02-06T17:00:00.000Z", held: "" },
      { username: "student-2", score: "", held: saying("lacks the branch work") },
      { username: "student-3", score: "", held: saying("lacks the commit") },
    ]);
    expect(sheet("changes.csv")[0]).toMatchObject({
      old: "6",
      new: "90",
      cause: "the checks; an adjustment",
    });
  });

  test("can be collected into again, and keeps the pushes that GitHub has forgotten", async () => {
    const term = await newTerm();
    fs.cpSync(folder(releasedTerm), term.root, { recursive: true });
    const { students } = JSON.parse(releasedTerm["in/collection.json"]);
    for (const { username, pushes } of students) {
      const repo = term.student(username);
      for (const { commit, at } of pushes) {
        const text = releasedTerm[`in/${username}/${commit}/starter/Wordle.ts`];
        repo.commits.set(commit, { files: work(text ?? RIGHT), committedAt: at });
        repo.heads.set("main", commit);
      }
    }
    expect(Object.values(await term.rows())).toMatchObject([
      { username: "student-1", score: "90", pushed_at: "2027-02-06T17:00:00.000Z" },
      { username: "student-2", score: "0" },
      { username: "student-3", held: saying("in the earlier commit") },
    ]);
  });

  test("can be a past term", async () => {
    const root = folder({ "in/new/Sums.ts": releasedTerm["out/results/student-1.txt"] });
    const { sheet } = await graded(root, ["--earlier", join(folder(releasedTerm), "out")]);
    expect(sheet("copies.csv")).toMatchObject([{ usernames: "new earlier:student-1" }]);
  });
});

describe("written answers", () => {
  const question = (key, name) => ({
    key,
    name,
    title: `About ${key}`,
    question: "Why?",
    label: `${name} to it:`,
  });
  const assignment = {
    ...toy,
    questions: [question("why", "MY REASON"), question("how", "MY WAY")],
  };
  const answering = (why, how, code = RIGHT) =>
    `// MY REASON to it:\n${why.replace(/^(?=.)/gm, "// ")}\n\n${code}\n// MY WAY to it:\n${how.replace(/^(?=.)/gm, "// ")}\n`;
  const settings = { ...DUE, byHand: { why: 3, how: 2 } };

  /** As Excel saves it in Germany: semicolons, its own code page, and numbers without their zeros. */
  function saved(rows) {
    const cell = (text) =>
      `"${text
        .replace(/^0+(?=\d+$)/, "")
        .replace(/[^\0-\xff]/gu, "?")
        .replaceAll('"', '""')}"`;
    const all = [Object.keys(rows[0]), ...rows.map(Object.values)];
    return Buffer.from(all.map((cells) => cells.map(cell).join(";")).join("\r\n"), "latin1");
  }

  test("go to three markers and back, and no mark is lost or lands on another student", async () => {
    const names = Array.from(
      { length: 30 },
      (_, i) => ({ 7: "007", 12: "7" })[i] ?? `student-${i}`,
    );
    const odd = [
      "=1+1 is why",
      "- first\n- second",
      'Он сказал "так"; да',
      "Größe, café",
      "'tis so",
    ];
    // Students with the very same answers must still get their own marks.
    const file = (i) => answering(odd[i % 5], `Way ${i % 5}`);
    const root = folder({
      ...Object.fromEntries(names.map((name, i) => [`in/${name}/Sums.ts`, file(i)])),
      "roster.csv": [
        "username,marker",
        ...names.map((name, i) => `${name},${["Ann Marker", "bo", "Cy"][i % 3]}`),
      ].join("\n"),
      "marks/.keep": "",
    });
    const flags = [
      "--roster",
      "./roster.csv",
      "--marks",
      "./marks",
      "--config",
      settingsFile(settings),
    ];
    const grade = () => graded(root, flags, { assignment });
    const first = await grade();
    expect(first.status).toBe(0);
    expect(first.out).toMatch(
      /30 held.*\n.*Ann Marker has 20 answers left[^]*Cy has 20 answers left.*\n$/,
    );
    expect(first.rows["007"]).toMatchObject({
      score: "",
      max_score: "105",
      held: "Not marked yet: why, how.",
    });
    expect(
      first
        .sheet("marking/bo.csv")
        .map((row) => row.question)
        .join(),
    ).toMatch(/^(why,){10}(how,?){10}$/);
    expect(first.sheet("marking/Ann Marker.csv")[0]).toMatchObject({
      answer: "'=1+1 is why",
      points: "",
      comment: "",
    });

    const pointsOf = (name) => names.indexOf(name) / 10;
    for (const marker of ["Ann Marker", "bo", "Cy"]) {
      const rows = first.sheet(`marking/${marker}.csv`).map((row) => ({
        ...row,
        points: row.question === "why" ? String(pointsOf(row.username)).replace(".", ",") : "2",
        comment: row.question === "why" ? `For ${row.username}; <b>gut</b>` : "",
      }));
      // One marker deletes the ids, apart from those of the answers that the spreadsheet will garble.
      const kept =
        marker === "Cy"
          ? rows.map((row) => ({
              ...row,
              answer_id: /[^\0-\xff]/.test(row.answer) ? row.answer_id : "",
            }))
          : rows;
      writeFileSync(join(root, `marks/${marker}.csv`), saved(kept.reverse()));
    }
    writeFileSync(join(root, "in/student-4/Sums.ts"), answering(odd[4], "Another way"));
    const second = await grade();
    for (const name of names.filter((name) => name !== "student-4")) {
      expect(second.rows[name]).toMatchObject({
        score: `${102 + pointsOf(name)}`,
        why_comment: `For ${name}; <b>gut</b>`,
      });
    }
    expect(second.rows["student-4"]).toMatchObject({
      score: "",
      why_points: "0.4",
      held: "Not marked yet: how.",
    });
    expect(second.err).toMatch(/bo.csv, row \d+: the answer of student-4 to how has changed/);
    expect(second.read("results/student-5.md")).toMatch(
      /About why \| 0\\?\.5 \/ 3[^]*102.5 \/ 105[^]*For student-5; &lt;b&gt;gut/,
    );

    // The marker fills the new sheet where it lies.
    const [row, ...others] = second.sheet("marking/bo-2.csv");
    expect([row.answer, others]).toEqual(["Another way", []]);
    const filled = saved([{ ...row, points: "1" }]);
    writeFileSync(join(root, "out/marking/bo-2.csv"), filled);
    const stopped = await grade();
    expect([stopped.status, stopped.err]).toEqual([
      2,
      saying(`Move it to ${join(root, "marks/bo-2.csv")}`),
    ]);
    expect(readFileSync(join(root, "out/marking/bo-2.csv"))).toEqual(filled);
    fs.renameSync(join(root, "out/marking/bo-2.csv"), join(root, "marks/bo-2.csv"));
    const last = await grade();
    expect(last.sheet("changes.csv")).toEqual([
      { username: "student-4", old: "", new: "101.4", cause: "points by hand; no longer held" },
    ]);
    expect(last.err + last.out).not.toMatch(/has changed|\d held/);
  });

  test("that are empty need no marker, a pair's need one, and each faulty mark is named", async () => {
    const root = folder({
      ...Object.fromEntries(
        ["team", "high", "twice", "set"].map((name) => [`in/${name}/Sums.ts`, answering("So", "")]),
      ),
      "in/empty/Sums.ts": answering("", ""),
      "in/lost/Sums.ts": RIGHT,
      "roster.csv":
        "username,repository\na,team\nb,team\nhigh,\ntwice,\nset,\nempty,\nlost,\nabsent,\n",
      "sheet.csv": "username,accept,score,reason\nlost,yes,,Seen\nset,,50,Oral exam\n",
      "marks/all.csv":
        "username,question,answer,points,comment\nb,why,So,2,\nhigh,why,So,4,\ntwice,why,So,1,\ntwice,why,So,2,\nnobody,why,So,1,\nhigh,who,So,1,\n",
      "marks/more.xlsx": "",
    });
    const flags = [
      "--roster",
      "./roster.csv",
      "--adjustments",
      "./sheet.csv",
      "--config",
      settingsFile(settings),
    ];
    const blank = (await graded(root, flags, { assignment })).sheet("marking/all.csv");
    expect(blank.map((row) => `${row.username} ${row.question}`)).toEqual([
      "a why",
      "high why",
      "twice why",
      "lost why",
      "lost how",
    ]);
    expect(blank[3].answer).toContain("not found");

    const { rows, err, status } = await graded(root, [...flags, "--marks", "./marks"], {
      assignment,
    });
    expect(Object.values(rows).map((row) => row.score)).toEqual([
      "102",
      "102",
      "",
      "",
      "50",
      "100",
      "",
      "",
    ]);
    expect([status, rows.absent.held]).toEqual([0, ""]);
    expect(rows.high.held).toMatch(/row 3: high has "4" for why, which takes 0 to 3/);
    expect(rows.twice.held).toMatch(/row 4 gives twice 1 for why, but .*row 5 gives 2/);
    expect(err).toMatch(
      /more.xlsx is not read[^]*row 6: there is no student "nobody"[^]*row 7: "byHand" has no question "who"/,
    );
  });

  test("cannot spoil the sheet that they are on", async () => {
    const header = "x\nusername;question;answer;points;comment;comments;answer_id\n```\nsep=;";
    const root = folder({
      "in/a/Sums.ts": answering(header, "a\0b"),
      "in/b/Sums.ts": answering("long ".repeat(8000), "@x"),
      "marks/.keep": "",
    });
    const flags = ["--marks", "./marks", "--config", settingsFile(settings)];
    await graded(root, flags, { assignment });
    const rows = (await graded(root, flags, { assignment })).sheet("marking/all.csv");
    expect(rows[1].answer).toMatch(/^.{30000} \[cut here/);
    writeFileSync(join(root, "marks/all.csv"), saved(rows.map((row) => ({ ...row, points: "1" }))));
    expect((await graded(root, flags, { assignment })).rows).toMatchObject({
      a: { score: "102" },
      b: { score: "102" },
    });
  });

  test("take the late penalty of the version that counts, and a later version's are pointed out", async () => {
    const term = await newTerm({ settings, assignment });
    term.student("late", [at(6), work(answering("So", ""))]);
    const again = term.student(
      "again",
      [at(4), work(answering("So", ""))],
      [at(6), work(answering("Rewritten", ""))],
    );
    const marks = folder({
      "a.csv": "username,question,answer,points\nlate,why,So,3\nagain,why,So,3\n",
    });
    term.configure({ latePenalty: { percentPerDay: 50, maxDays: 3 } });
    await term.collect();
    expect((await term.grade(["--marks", marks])).rows).toMatchObject({
      late: { raw_score: "103", penalty: "51", score: "52" },
      again: { score: "103", notes: saying("has other written answers") },
    });
    await term.post("--yes");
    expect(again.comments[0].body).toContain("Its written answers are different");
  });

  test.each([
    [{ what: 1 }, 'unknown key "what"'],
    [{ why: -1 }, "a number from 0"],
    [3, "must be an object"],
  ])("refuse the setting %j", async (byHand, message) => {
    const ran = await graded(
      folder({ "in/a/Sums.ts": "" }),
      ["--config", settingsFile({ byHand })],
      { assignment },
    );
    expect([ran.status, ran.err]).toEqual([2, saying(message)]);
  });

  test("and files that are the same are listed, apart from the starter and partners, and move no grade", async () => {
    const solution = readFileSync(toy.solution, "utf8");
    const root = folder({
      "in/a/Sums.ts": answering("Mine", "Shared  words", WRONG),
      "in/b/Sums.ts": answering("Also mine", "", WRONG.replaceAll("  ", "\t /* x */ ")),
      "in/c/Sums.ts": answering("", "shared\nwords", BEGUN),
      "in/team/Sums.ts": answering("Ours", ""),
      "in/f/Sums.ts": solution.replace(/ *\/\/.*\n/g, ""),
      "in/g/Sums.ts": makeStarter(solution),
      "in/h/Sums.ts": makeStarter(solution),
      "roster.csv": "username,repository\na,\nb,\nc,\nd,team\ne,team\nf,\ng,\nh,\n",
    });
    const { sheet, rows, read } = await graded(root, ["--roster", "./roster.csv"], { assignment });
    expect(sheet("copies.csv")).toEqual([
      { usernames: "a b", what: "the same code (apart from layout and comments)" },
      { usernames: "a c", what: "the same answer to how" },
      { usernames: "f", what: saying("as the staff's solution") },
    ]);
    expect([rows.f.score, rows.f.max_score]).toEqual(["100", "100"]);
    expect(read("results/f.md")).not.toMatch(/same|solution/);
    expect(readdirSync(join(root, "out"))).not.toContain("marking");
  });
});
