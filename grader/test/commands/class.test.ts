import { execFileSync, spawn as start } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import * as wholeClass from "../../commands/class";
import * as demoClass from "../../wordle/commands/demo-class";
import { Sandbox } from "../../sandbox/sandbox";
import { csvRows, folder } from "../helpers";
import {
  classicBug,
  finished,
  inConstructor,
  written,
  run,
  settingsFile,
} from "../wordle/submissions";

const TEN = written("1", "2");

async function graded(root, ...flags) {
  const inRoot = flags.map((flag) => (flag.endsWith(".csv") ? join(root, flag) : flag));
  const ran = await run(wholeClass, [join(root, "in"), "--out", join(root, "out"), ...inRoot]);
  const read = (name) => readFileSync(join(root, "out", name), "utf8");
  return { ...ran, read, rows: () => csvRows(read("grades.csv")) };
}

test("every kind of student gets a row, and one bad submission changes no other", async () => {
  const root = folder({
    "in/Right/Wordle.ts": finished(),
    "in/classic/starter/Wordle.ts": classicBug(),
    "in/hangs/Wordle.ts": inConstructor("while (true) {}"),
    "in/untouched/Wordle.ts": written(),
    "in/empty/notes.txt": "",
    "in/stranger/Wordle.ts": TEN,
    "in/.DS_Store": "",
    "roster.csv":
      "username,name\nright,=1+1\nclassic,<b>x</b>\nhangs,\nuntouched,\nempty,\nabsent,\nby-email,\n,Unlinked\n",
    "sheet.csv": "username,adjustment,reason\nclassic,-2.5,@late form\nby-email,70,Sent by email\n",
  });
  const { status, err, rows, read } = await graded(
    root,
    "--roster",
    "roster.csv",
    "--adjustments",
    "sheet.csv",
  );
  expect(status).toBe(0);
  expect(rows().map((row) => [row.username, row.status, row.score].join())).toEqual([
    "right,graded,100",
    "classic,graded,79.5",
    "hangs,graded,58",
    "untouched,not-started,0",
    "empty,missing,",
    "absent,missing,",
    "by-email,missing,70",
    ",missing,",
    "stranger,graded,10",
  ]);
  expect(rows()[0]).toMatchObject({ name: "'=1+1", stage_3c: "35", max_score: "100" });
  expect(rows()[1]).toMatchObject({
    raw_score: "82",
    adjustment: "-2.5",
    adjustment_reason: "'@late form",
    mistake: "yellow-if-anywhere",
  });
  expect(err).toContain("stranger: Matches no one on the roster.");
  expect(JSON.parse(read("results/classic.json")).score).toBe(82);
  expect(read("results/classic.md")).toContain("79.5 / 100");
  expect(read("report.html")).not.toContain("<b>x</b>");
  expect(csvRows(read("moodle.csv")).map((row) => row.Username)).toEqual([
    "right",
    "classic",
    "hangs",
    "untouched",
    "by-email",
  ]);
  expect(read("canvas.csv")).toMatch(
    /^Student,ID,SIS User ID,SIS Login ID,Section,Wordle\r\n {4}Points Possible,,,,,100\r\n'=1\+1,,,right,,100/,
  );
});

test.each([
  ["gh classroom clone", "in/wordle-submissions/wordle-student-1", []],
  [
    "gh teacher download",
    "in/cs-1-wordle_submissions_2027_02_06_T_10_00_00/cs-1-wordle-student-1",
    [],
  ],
  ["a folder of any name, with a roster", "in/cs-1-wordle-student-1", ["--roster", "roster.csv"]],
  ["a folder of any name, with a prefix", "in/cs-1-wordle-student-1", ["--prefix", "cs-1-wordle"]],
  ["plain folders", "in/student-1", []],
])("the username is found in the layout of %s", async (_, path, flags) => {
  const root = folder({
    [`${path}/starter/Wordle.ts`]: TEN,
    [`${path}/collection.json`]: "{}",
    "roster.csv": "username\nstudent-1\n",
  });
  expect((await graded(root, ...flags)).rows()).toMatchObject([
    { username: "student-1", score: "10" },
  ]);
});

test("a clone is graded by its commit dates, says so, and a late commit does not lower it", async () => {
  const root = folder({ "in/student-1/starter/Wordle.ts": "" });
  const cwd = join(root, "in/student-1");
  const git = (date, ...args) =>
    execFileSync("git", ["-c", "user.name=Synthetic", "-c", "user.email=s@example.edu", ...args], {
      cwd,
      env: { ...process.env, GIT_COMMITTER_DATE: date },
      stdio: "pipe",
    })
      .toString()
      .trim();
  const commit = (date, text) => {
    writeFileSync(join(cwd, "starter/Wordle.ts"), text);
    for (const args of [["init"], ["add", "."], ["commit", "-m", "Work"]]) git(date, ...args);
    return git(date, "rev-parse", "HEAD");
  };
  commit("2027-02-04T10:00:00Z", TEN);
  const onTime = commit("2027-02-05T10:00:00Z", classicBug());
  commit("2027-02-07T10:00:00Z", finished());
  const [row] = (await graded(root, "--config", settingsFile({ deadline: "2027-02-05" }))).rows();
  expect(row).toMatchObject({
    score: "82",
    commit: onTime,
    pushed_at: "",
    committed_at: "2027-02-05T10:00:00.000Z",
  });
  expect(row.notes).toContain("Only the commit date is known");
});

test("a clone whose history cannot be read is graded as it stands, with a note", async () => {
  const root = folder({ "in/one/Wordle.ts": TEN, "in/one/.git/HEAD": "damaged" });
  expect((await graded(root)).rows()).toMatchObject([
    { score: "10", notes: expect.stringContaining("could not read") },
  ]);
});

describe("a gradebook export", () => {
  const files = {
    "in/one/Wordle.ts": TEN,
    "in/two/Wordle.ts": TEN,
    "in/excused/Wordle.ts": TEN,
    "roster.csv":
      "username,name,id,email\none,Same Name,00123,one@example.edu\ntwo,Same Name,55,two@example.edu\nabsent,Absent,3,absent@example.edu\nexcused,Excused,4,\n",
  };
  const canvas = (grades) =>
    [
      "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (6),Wordle (7),Wordle Current Score",
      ",,,,,,Manual Posting,",
      "    Points Possible,,,,,5.00,25.00,(read only)",
      `"Name, Same",55,00123,a,A,4,${grades[0]},80`,
      `"Name, Same",56,55,b,A,,${grades[1]},`,
      "Absent,57,3,c,A,,12,",
      "Excused,59,4,e,A,,EX,",
      "Same Name,58,9,d,A,,7,",
      '"Student, Test",60,,f00,A,,,',
      "",
    ].join("\r\n");

  test("from Canvas is joined by id and filled on its own scale, and all else stays", async () => {
    const { read, err } = await graded(
      folder({ ...files, "export.csv": canvas(["", "1"]) }),
      "--roster",
      "roster.csv",
      "--canvas",
      "export.csv",
    );
    expect(read("canvas.csv")).toBe(canvas(["2.5", "2.5"]));
    expect(err).toMatch(
      /row 6, Absent: has no grade[^]*row 7, Excused: is excused[^]*row 8, Same Name: matches no one/,
    );
  });

  test("from Moodle is joined by email, and stays within range", async () => {
    const moodle = (grades) =>
      `First name;Last name;ID number;Email address;Assignment: Wordle (Real);Assignment: Wordle (Feedback)\r\nA;B;;ONE@example.edu;${grades[0]};Good\r\nC;D;;two@example.edu;${grades[1]};\r\nE;F;;absent@example.edu;-;\r\n`;
    const root = folder({
      ...files,
      "export.csv": moodle(["-", "-"]),
      "sheet.csv": "username,adjustment,reason\ntwo,95,Extra\n",
    });
    const { read, err } = await graded(
      root,
      "--roster",
      "roster.csv",
      "--moodle",
      "export.csv",
      "--out-of",
      "20",
      "--adjustments",
      "sheet.csv",
    );
    expect(read("moodle.csv")).toBe(moodle(["2", "20"]));
    expect(err).toContain("excused is not in");
  });

  test.each([
    [canvas(["", ""]).replace("Quiz", "Wordle"), "Name one with --column"],
    [canvas(["", ""]).replace("56,55", "56,00123"), 'row 5: the id "00123" is in row 4 too'],
    ["Student,ID,SIS User ID,SIS Login ID,Section\nSame Name,1,77,x,A\n", "No id or email"],
    [canvas(["", ""]).replace("25.00", "n/a"), "Give them with --out-of"],
    ["name,email\nx,one@example.edu\n", "not a Canvas export"],
  ])("that is ambiguous or does not fit is refused", async (content, message) => {
    const { status, err } = await graded(
      folder({ ...files, "export.csv": content }),
      "--roster",
      "roster.csv",
      "--canvas",
      "export.csv",
    );
    expect({ status, err }).toEqual({ status: 2, err: expect.stringContaining(message) });
  });
});

test.each([
  [{ "out/grades.csv": "username\none\n" }, ["--roster", "out/grades.csv"], "would be overwritten"],
  [
    { "sheet.csv": "username,extension\nnoe,2027-01-01\n" },
    ["--adjustments", "sheet.csv"],
    'row 2: there is no student "noe"',
  ],
  [{ "in/x-one/Wordle.ts": TEN }, ["--prefix", "x"], "both belong to one"],
  [{}, ["--jobs", "none"], "a number above 0"],
])("%j with %j is refused", async (files, flags, message) => {
  expect(await graded(folder({ "in/one/Wordle.ts": TEN, ...files }), ...flags)).toMatchObject({
    status: 2,
    err: expect.stringContaining(message),
  });
});

test("when the grader breaks in a regrade, the earlier grade and the marks by hand stay", async () => {
  const sheet = "username,adjustment,reason\none,3,Oral check\n";
  const root = folder({ "in/one/Wordle.ts": TEN, "sheet.csv": sheet });
  await graded(root, "--adjustments", "sheet.csv");
  vi.spyOn(Sandbox.prototype, "load").mockRejectedValue(new Error("no more processes"));

  const { status, err, rows } = await graded(root, "--adjustments", "sheet.csv", "--fresh");
  expect([status, rows()[0].score]).toEqual([1, "13"]);
  expect(err).toContain("no more processes. The earlier grade stays.");
  expect(readFileSync(join(root, "sheet.csv"), "utf8")).toBe(sheet);
  expect((await graded(folder({ "in/one/Wordle.ts": TEN }))).rows()).toMatchObject([
    { status: "grader-error", score: "" },
  ]);
});

test("killing a run leaves the earlier outputs whole, and a rerun finishes", async () => {
  const root = folder(
    Object.fromEntries([..."abcdefgh"].map((name) => [`in/${name}/Wordle.ts`, TEN])),
  );
  const before = (await graded(root)).read("grades.csv");
  writeFileSync(join(root, "in/a/Wordle.ts"), finished());
  const running = start(process.execPath, [
    "-r",
    "ts-node/register",
    "grader/cli.ts",
    "class",
    join(root, "in"),
    "--out",
    join(root, "out"),
    "--jobs",
    "1",
  ]);
  await once(running.stderr, "data");
  running.kill("SIGKILL");
  await once(running, "exit");
  expect(readFileSync(join(root, "out/grades.csv"), "utf8")).toBe(before);
  expect((await graded(root)).rows()[0].score).toBe("100");
});

test("demo:class makes a class and grades it, in a folder of its own", async () => {
  const root = folder();
  expect((await run(demoClass, ["--out", root])).out).toContain(
    "36 graded, 2 not started, 2 missing",
  );
  expect(readFileSync(join(root, "report.html"), "utf8")).toMatch(
    /Yellow whenever[^]*Show 6 students[^]*Unnamed mistake 1/,
  );
  expect((await run(demoClass, ["--out", folder({ "mine.txt": "" })])).status).toBe(2);
});
