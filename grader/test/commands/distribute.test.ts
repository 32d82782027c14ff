import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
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
    "invite bo again",
    "to cy is still open",
    'no account "nobody"',
    'no account "a/../b"',
  ]) {
    expect(out).toContain(part);
  }
  expect(
    org.writes.filter(
      (line) => !/sums-dee|generate|sums-pair\/(invitations|collaborators\/bo)/.test(line),
    ),
  ).toEqual([]);
  expect(repo("pair").people).toEqual({ bo: "invited", cy: "invited" });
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
  const { org, plan } = await setUp(roster);
  org.ids.set("ann", 9);
  expect((await plan()).out.match(/invite [\w-]+/g)).toEqual(["invite ann"]);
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

const saying = (text) => expect.stringContaining(text);

describe("before the first write", () => {
  test("a base permission that lets a student read everything stops it", async () => {
    const { org, act } = await setUp();
    org.info.default_repository_permission = "read";
    expect(await act()).toMatchObject({
      status: 2,
      err: expect.stringMatching(/members \(ann\) can read .*settings\/member_privileges/),
    });
    expect(org.writes).toEqual([]);

    const outside = await setUp(ROSTER, { members: [] });
    outside.org.info.default_repository_permission = "read";
    expect((await outside.act()).status).toBe(0);
  });

  const selected = { allowed_actions: "selected", selected: { github_owned_allowed: false } };
  test.each([
    [{ scopes: "repo, read:org" }, /lacks the scope workflow.*settings\/tokens/],
    [{ scopes: "repo, workflow" }, /lacks the scope read:org/],
    [{ actions: { enabled_repositories: "none" } }, /Actions is turned off.*settings\/actions/],
    [{ actions: selected }, /own actions are not allowed/],
    [{ actions: { sha_pinning_required: true } }, /named by a commit/],
    [
      { info: { plan: { name: "team", seats: 5, filled_seats: 4 } } },
      /1 free seat, and up to 2 are needed.*settings\/licensing/,
    ],
  ])("%j is named, with the page that mends it", async (changes, message) => {
    const { org, plan } = await setUp();
    expect((await plan()).err).not.toMatch(/github.com|Unchecked/);
    Object.assign(org, changes);
    expect((await plan()).err).toMatch(message);
  });

  test("what the token cannot read is named as unchecked, and stops nothing", async () => {
    const { org, act } = await setUp();
    Object.assign(org, { scopes: null, info: { default_repository_permission: "read" } });
    org.faults.push(failing(/orgs\/org\/actions/, [403, {}]), failing(/members/, [200, []]));
    expect(await act()).toMatchObject({
      status: 0,
      err: expect.stringMatching(
        /Unchecked.*token's rights, whether a student is a member.*free seats and whether Actions/,
      ),
    });
  });

  test("a username that has passed to someone else is never invited", async () => {
    const { org, act } = await setUp("github_username,github_id\nann,7\nbo,8\n");
    org.ids.set("ann", 9999).set("ann-2", 7).set("bo", 8);
    expect(await act()).toMatchObject({
      status: 1,
      err: expect.stringMatching(/row 2: "ann" is now the account 9999.* now ann-2/),
    });
    expect(org.writes.filter((line) => /collaborators/.test(line))).toEqual([
      saying("sums-bo/collaborators/bo"),
    ]);
  });
});

describe("GitHub as it is", () => {
  test.each([
    [
      422,
      { message: "Unprocessable Entity", errors: ["Could not clone: was submitted too quickly"] },
    ],
    [403, { message: "was submitted too quickly" }],
  ])(
    "the limit on new repositories, as %i, is waited out for as long as it says",
    async (...answer) => {
      const { org, act } = await setUp();
      org.faults.push((line) =>
        /generate/.test(line) && org.clock.now() < 3_600_000 ? answer : undefined,
      );
      const { status, err } = await act();
      const waits = [
        ...err.matchAll(/Waiting (\d+) (s|min) for GitHub's limit on new repositories/g),
      ];
      const seconds = waits.reduce(
        (sum, [, count, unit]) => sum + count * (unit === "s" ? 1 : 60),
        0,
      );
      expect([status, Math.floor(org.clock.now() / 60_000)]).toEqual([0, seconds / 60]);
    },
  );

  test("a branch that gives its old commit does not move the tag there", async () => {
    const { org, release, act } = await handedOut();
    release(SECOND);
    org.misbehaves = (how) =>
      how === "stale" &&
      org.writes.some((line) => /PATCH.*grader/.test(line)) &&
      !org.writes.some((line) => /template/.test(line));
    expect((await act()).status).toBe(0);
    expect(org.texts("sums-grader", "tags/v1")["index.js"]).toBe("grader 2");
  });

  test("a new copy that answers 404 once more is asked again", async () => {
    const { org, act } = await setUp();
    org.faults.push(
      failing(/sums-ann\/commits/, [404, {}], 1),
      failing(/PUT.*sums-pair/, [404, {}], 1),
    );
    expect((await act()).status).toBe(0);
  });

  test("a copy of a template that lagged gets the starter", async () => {
    const { org, act, repo } = await setUp();
    const copyOfReadme = (carryOut) => {
      const answer = carryOut();
      repo("ann").copying.tree = org.git.all.get(repo("template").earlierRefs["heads/main"]).tree;
      return answer;
    };
    org.faults.push(failing(/generate/, copyOfReadme, 1));
    expect((await act()).status).toBe(0);
    expect(org.texts("sums-ann")).toEqual(org.texts("sums-template"));
  });

  test("the cause of a 422 is given, with no advice to run it again", async () => {
    const { org, act } = await setUp();
    org.info.plan = { name: "team", seats: 1, filled_seats: 1 };
    const { status, out, err } = await act();
    expect([status, err, out]).toEqual([
      1,
      saying("purchase at least one more seat"),
      saying("Not done: sums-pair."),
    ]);
    expect(out + err).not.toMatch(/again/);
  });

  test("a forced new history gets its cause and a remedy that works, and no commit", async () => {
    const { org, act, repo } = await handedOut();
    const { refs, pulls } = repo("ann");
    refs["heads/main"] = org.git.commit(
      org.git.all.get(refs["heads/main"]).tree,
      [],
      "Mine",
      org.today,
    );
    pulls[0].state = "closed";
    expect(await act()).toMatchObject({
      status: 1,
      err: expect.stringMatching(/sums-ann: .*no history in common.*Delete that branch/),
    });
    expect(org.writes).toEqual([]);
    delete refs["heads/feedback"];
    expect([(await act()).status, pulls.at(-1).state]).toEqual([0, "open"]);
  });

  test("an outage stops it early, and is not called nothing to change", async () => {
    const { org, act } = await handedOut("github_username\na\nb\nc\nd\ne\n");
    const asked = new Set();
    org.faults.push((line) =>
      /sums-\w(\/|$)/.test(line) ? (asked.add(line.split("/")[3]), [503, {}]) : undefined,
    );
    expect(await act()).toMatchObject({ status: 1, out: "", err: saying("seems to be down") });
    expect(asked.size).toBe(3);
  });

  test("with limits, stale reads and late 404s, it ends as a calm run does, or says what is left", async () => {
    async function twoReleases(misbehaves) {
      const { org, release, act } = await setUp();
      const states = [];
      for (const files of [FIRST, SECOND]) {
        release(files);
        org.misbehaves = misbehaves;
        const { status, out } = await act();
        // What was written by now has reached every reader.
        for (const repo of org.repositories.values())
          Object.assign(repo, { earlierRefs: { ...repo.refs }, age: 99 });
        org.misbehaves = () => false;
        if (status !== 0) {
          expect([status, out]).toEqual([
            1,
            expect.stringMatching(/Not (done|as the roster).*sums-/),
          ]);
          expect((await act()).status).toBe(0);
        } else finished++;
        expect(org.texts("sums-grader", "tags/v1")["index.js"]).toBe(files["grader/index.js"]);
        states.push(structuredClone(org.state()));
      }
      return states;
    }
    let finished = 0;
    const calm = await twoReleases(() => false);
    const numRuns = process.env.SLOW_TESTS ? 150 : 10;
    const property = fc.asyncProperty(
      fc.infiniteStream(fc.noBias(fc.nat(99))),
      fc.constantFrom(15, 40, 70),
      async (rolls, percent) => {
        expect(await twoReleases(() => rolls.next().value < percent)).toEqual(calm);
      },
    );
    await fc.assert(property, { seed: 24, numRuns });
    expect(finished).toBeGreaterThan(numRuns);
  });
});

describe("access", () => {
  const saveRoster = (root, text) => writeFileSync(join(root, "roster.csv"), text);

  test("of a partner who moved and of a mistyped name is listed, and ended by --revoke", async () => {
    const { org, root, plan, act, repo } = await handedOut(`${ROSTER}de,\n`);
    Object.assign(repo("pair").people, {
      bo: "push",
      "staff-1": "push",
      helper: "admin",
      reader: "pull",
    });
    saveRoster(root, "github_username,repository\nann,sums-ann\nbo,sums-ann\ncy,sums-pair\ndee,\n");
    const { out } = await act();
    expect(out).toMatch(
      /bo \(write\) has access to sums-pair[^]*helper \(admin\)[^]*de \(invited\) has access to sums-de[^]*Add --revoke/,
    );
    expect((await act()).out).not.toContain("nothing to change");

    org.writes.length = 0;
    expect((await plan("--revoke")).out).toMatch(
      /sums-pair: remove bo, whose forks of it go too.\n[^]*sums-de: cancel the invitation to de/,
    );
    expect(org.writes).toEqual([]);
    expect((await plan("--revoke", "--yes")).status).toBe(0);
    expect([Object.keys(repo("pair").people), repo("de").people]).toEqual([
      ["cy", "staff-1", "helper", "reader"],
      {},
    ]);
  });

  test.each(["github_username\nann\n", "github_username,github_id\nann,7\n"])(
    "of a student under a new username stays (%j)",
    async (roster) => {
      const { org, plan, act, repo } = await setUp(roster);
      org.ids.set("ann", 7);
      await act();
      org.renameAccount("ann", "ann-2");
      await plan("--revoke", "--yes");
      expect(repo("ann").people).toEqual({ "ann-2": "push" });
    },
  );

  test("a new username in the roster gets no second repository, and the old one is named", async () => {
    const { org, root, plan, repo } = await handedOut("github_username\nann\n");
    org.renameAccount("ann", "ann-2");
    saveRoster(root, "github_username\nann-2\n");
    expect((await plan("--revoke", "--yes")).err).toContain(
      "sums-ann-2: Its student has sums-ann already",
    );
    expect(org.writes).toEqual([]);
    saveRoster(root, "github_username,repository\nann-2,sums-ann-2\n");
    expect((await plan("--revoke", "--yes")).status).toBe(0);
    expect(repo("ann").people).toEqual({ "ann-2": "push" });
  });
});
