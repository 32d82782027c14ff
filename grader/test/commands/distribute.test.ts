import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import * as distribute from "../../commands/distribute";
import { writeWhole } from "../../core/files";
import { writeRelease } from "../../release/release-folder";
import { organization } from "../github/organization";
import { failing } from "../github/stand-in";
import { folder, run } from "../helpers";

const FIRST = {
  "template/work/Sums.ts": "starter",
  "template/tests/check.ts": "check 1",
  "template/tests/old.ts": "old",
  "template/TASK.md": "task 1",
  "template/.github/workflows/score.yml": "uses: org/sums-grader@v1",
  "grader/index.js": "grader 1",
  "grader/key.gz": Buffer.from([0xff, 0, 1]),
};
const SECOND = {
  ...Object.fromEntries(Object.entries(FIRST).filter(([path]) => !path.endsWith("old.ts"))),
  "template/work/Sums.ts": "starter, reworded",
  "template/tests/check.ts": "check 2",
  "template/tests/new.ts": "new",
  "template/TASK.md": "task 2",
  "grader/index.js": "grader 2",
};
const ROSTER = "github_username,repository\nann,\nbo,sums-pair\ncy,sums-pair\n";

async function setUp(roster = ROSTER, options = {}) {
  const org = await organization({ members: ["ann"], ...options });
  const root = folder({ "roster.csv": roster });
  const args = [
    join(root, "release"),
    "--org",
    "org",
    "--prefix",
    "sums",
    "--roster",
    join(root, "roster.csv"),
  ];
  const term = {
    org,
    root,
    release: (files) =>
      writeRelease(join(root, "release"), new Map(Object.entries(files)), {
        graderAction: "org/sums-grader@v1",
      }),
    plan: (...more) => run(distribute, [...args, ...more], org.env, { io: { clock: org.clock } }),
    act: () => term.plan("--yes"),
    repo: (name) => org.repositories.get(`sums-${name}`),
  };
  term.release(FIRST);
  return term;
}

async function handedOut(...args) {
  const term = await setUp(...args);
  expect((await term.act()).status).toBe(0);
  term.org.writes.length = 0;
  return term;
}

test("it shows its plan, acts only with --yes, and then has nothing to do", async () => {
  const { org, plan, act, repo } = await setUp();
  expect((await plan()).out).toMatch(
    /sums-pair: create it.*invite bo; invite cy\.\n4 of 4 .* 1 minute\.\n.*Add --yes/,
  );
  expect(org.writes).toEqual([]);

  expect(await act()).toMatchObject({
    status: 0,
    err: expect.stringContaining("Done 3 of 4: sums-ann; about 1 minute left"),
  });
  expect(org.state().map(({ info }) => [info.name, info.private, info.is_template])).toEqual([
    ["sums-grader", true, false],
    ["sums-template", true, true],
    ["sums-ann", true, false],
    ["sums-pair", true, false],
  ]);
  expect([org.texts("sums-grader", "tags/v1")["index.js"], repo("grader").access]).toEqual([
    "grader 1",
    "organization",
  ]);
  expect(org.git.files(repo("grader").refs["tags/v1"])["key.gz"]).toBe(
    org.git.blob(FIRST["grader/key.gz"]),
  );
  expect(org.texts("sums-ann")).toEqual(org.texts("sums-template"));
  expect(Object.keys(org.texts("sums-ann"))).toHaveLength(5);
  expect(repo("ann")).toMatchObject({
    people: { ann: "push" },
    pulls: [{ title: "Feedback", state: "open", head: "main", base: "feedback" }],
  });
  expect(repo("pair").people).toEqual({ bo: "invited", cy: "invited" });

  org.writes.length = 0;
  expect((await act()).out).toContain("nothing to change");
  expect(org.writes).toEqual([]);
});

test("a new release updates the given files in one commit, and leaves what is the student's", async () => {
  const { org, release, act, repo } = await handedOut();
  const own = {
    "work/Sums.ts": "mine",
    "TASK.md": "my notes",
    "tests/NEW.ts": "my test",
    "notes.txt": "mine",
  };
  org.push("sums-ann", {
    ...own,
    "tests/old.ts": "old, edited",
    ".github/workflows/score.yml": null,
  });
  const before = repo("ann").refs["heads/main"];
  release(SECOND);

  expect((await act()).out).toContain("sums-ann: update 1 given file.\nsums-ann: left ");
  expect(org.texts("sums-ann")).toEqual({
    ...own,
    "tests/check.ts": "check 2",
    "tests/old.ts": "old, edited",
  });
  expect(org.git.all.get(repo("ann").refs["heads/main"])).toMatchObject({
    parents: [before],
    message: expect.stringContaining("Given-by: wordle-kit"),
  });
  expect(org.texts("sums-pair")).toEqual({
    ...org.texts("sums-template"),
    "work/Sums.ts": "starter",
  });
  expect(org.texts("sums-grader", "tags/v1")["index.js"]).toBe("grader 2");

  org.push("sums-pair", { "tests/new.ts": null });
  const again = await act();
  expect(again.out).toMatch(
    /sums-ann: left (?=.*TASK\.md)(?=.*tests\/new\.ts)(?=.*score\.yml)[^]*sums-pair: left tests\/new.ts[^]*nothing to change/,
  );
});

test("the stand-in's objects are ones that Git accepts", async () => {
  const { org, repo } = await handedOut();
  const bare = folder();
  const git = (...args) =>
    execFileSync("git", ["--git-dir", bare, ...args], { stdio: "pipe" }).toString();
  git("init", "--bare");
  for (const [id, { bytes }] of org.git.all)
    writeWhole(join(bare, "objects", id.slice(0, 2), id.slice(2)), deflateSync(bytes));
  git("fsck", "--strict");
  expect(git("show", `${repo("ann").refs["heads/main"]}:tests/check.ts`)).toBe("check 1");
});

test("a push in the middle of an update is kept", async () => {
  const { org, release, act } = await handedOut();
  release(SECOND);
  org.faults.push(
    failing(/PATCH .*sums-ann/, () => org.push("sums-ann", { "tests/check.ts": "mine" }), 1),
  );
  expect((await act()).status).toBe(0);
  expect(org.texts("sums-ann")).toMatchObject({ "tests/check.ts": "mine", "TASK.md": "task 2" });
});

test("killed after any one of its writes and run again, it ends in the same state", async () => {
  async function finalState(killedAfter) {
    const { org, release, act } = await setUp();
    // The write is carried out, and the command never learns of it.
    org.faults.push((line, carryOut) =>
      !line.startsWith("GET") && org.writes.length + 1 === killedAfter
        ? (carryOut(), [401, {}])
        : undefined,
    );
    const statuses = [];
    for (const files of [FIRST, SECOND]) {
      release(files);
      statuses.push((await act()).status);
      if (statuses.at(-1) !== 0) statuses.push((await act()).status);
    }
    return { state: org.state(), statuses: statuses.sort(), writes: org.writes.length };
  }
  const { state, writes } = await finalState(0);
  expect(writes).toBeGreaterThan(30);
  for (let count = 1; count <= writes; count += process.env.SLOW_TESTS ? 1 : 4) {
    const killed = await finalState(count);
    expect(killed.statuses).toEqual([0, 0, 1]);
    expect(killed.state).toEqual(state);
  }
});

test("a longer roster adds the newcomers, a shorter one deletes nothing, and whoever cannot get in is listed", async () => {
  const { org, root, act, repo } = await handedOut(ROSTER, { strangers: ["nobody"] });
  Object.assign(repo("pair").people, { bo: "lapsed" });
  writeFileSync(
    join(root, "roster.csv"),
    "github_username,name,repository\nbo,,sums-pair\ncy,,sums-pair\ndee,,\nnobody,,\n,Synthetic Five,\na/../b,,\n",
  );
  const { out } = await act();
  for (const part of [
    "row 6: Synthetic Five has no GitHub account",
    "to bo has lapsed",
    "to cy is still open",
    'no account "nobody"',
    'no account "a/../b"',
  ]) {
    expect(out).toContain(part);
  }
  expect(org.writes.filter((line) => !/sums-dee|generate/.test(line))).toEqual([]);
  expect([...org.repositories.keys()].slice(2)).toEqual(["sums-ann", "sums-pair", "sums-dee"]);
});

test("a Feedback pull request that was closed or merged is open again", async () => {
  const { act, repo } = await handedOut();
  repo("ann").pulls[0].state = "closed";
  Object.assign(repo("pair").pulls[0], { state: "closed", merged: true });
  repo("pair").refs["heads/feedback"] = repo("pair").refs["heads/main"];
  await act();
  expect(["ann", "pair"].map((name) => repo(name).pulls.map(({ state }) => state))).toEqual([
    ["open"],
    ["closed", "open"],
  ]);
});

test("it writes to no repository that is another's or public", async () => {
  const { org, release, act, repo } = await handedOut();
  repo("ann").info.description = "Made by hand";
  repo("pair").info.private = false;
  release(SECOND);
  expect(await act()).toMatchObject({
    status: 1,
    err: expect.stringMatching(
      /sums-ann: It was not made by distribute[^]*sums-pair: It is public/,
    ),
  });
  expect(org.writes.filter((line) => /ann|pair/.test(line))).toEqual([]);

  const other = await setUp();
  other.org.create("sums-template", { private: true });
  expect((await other.act()).status).toBe(2);
  expect(other.org.writes).toEqual([]);
});

test("a missing right shows at the first repository, and a later failure stops no other", async () => {
  const { org, act } = await setUp("github_username\nann\nbo\ncy\n");
  org.faults.push(failing(/PUT .*collaborators/, [403, { message: "Resource not accessible" }]));
  expect(await act()).toMatchObject({
    status: 1,
    err: expect.stringContaining('"administration: write"'),
  });
  expect(org.repositories.size).toBe(3);

  org.faults = [failing(/POST .*sums-bo\/pulls/, [502, {}])];
  expect(await act()).toMatchObject({
    status: 1,
    out: expect.stringContaining("Changed 2 of 3 repositories. Run it again"),
  });
});

test.runIf(process.env.SLOW_TESTS)(
  "a large class stays within GitHub's limits, in the time that it was told",
  async () => {
    const { org, act } = await setUp(
      ["github_username", ...Array.from({ length: 100 }, (_, i) => `student-${i}`)].join("\n"),
    );
    const { status, out } = await act();
    expect([status, org.limited, org.repositories.size]).toEqual([0, 0, 102]);
    expect(org.clock.now() / 60_000 / Number(/take about (\d+) minutes/.exec(out)[1])).toBeCloseTo(
      1,
      0,
    );
  },
);

describe("nothing is asked of GitHub", () => {
  test.each([
    ["Canvas", "Student,ID,SIS User ID,SIS Login ID,Section\nSynthetic One,1,2,ann,A\n"],
    ["Moodle", "Username,First name,Last name\nann,Synthetic,One\n"],
    [
      "Moodle's upload file",
      "username,firstname,lastname,email\nann,Synthetic,One,ann@example.edu\n",
    ],
    [
      "Gradescope",
      "First Name,Last Name,SID,Email,Role\nSynthetic,One,1,ann@example.edu,Student\n",
    ],
  ])("for a roster from %s, whose names could be strangers'", async (_, roster) => {
    expect(await (await setUp(roster)).act()).toMatchObject({
      status: 2,
      err: expect.stringContaining("Give it a column github_username"),
    });
  });

  test("for a release that has been edited", async () => {
    const { root, act } = await setUp();
    writeFileSync(join(root, "release/template/work/Sums.ts"), "the solution");
    expect(await act()).toMatchObject({
      status: 2,
      err: expect.stringContaining("Sums.ts is not as release wrote it"),
    });
  });
});

test.each([
  "username,name,id,email\nAnn,Synthetic One,1,one@example.edu\n",
  "username,first_name,last_name,email,section,github_id,role\nann,Synthetic,One,,,9,student\nstaff-1,,,,,8,teacher\n",
  "Username,GitHub Username\ns001,@Ann\n",
])("the roster %j names the account ann", async (roster) => {
  expect((await (await setUp(roster)).plan()).out.match(/invite [\w-]+/g)).toEqual(["invite ann"]);
});

test("a stray file is not handed out, and a deleted workflow means no grader", async () => {
  const { org, root, act } = await setUp();
  writeFileSync(join(root, "release/template/answers.ts"), "the solution");
  rmSync(join(root, "release/template/.github"), { recursive: true });
  expect((await act()).out).toContain("answers.ts is not from release");
  expect(Object.keys(org.texts("sums-ann"))).toEqual([
    "TASK.md",
    "tests/check.ts",
    "tests/old.ts",
    "work/Sums.ts",
  ]);
  expect(org.repositories.has("sums-grader")).toBe(false);
});
