// The first run on GitHub: setup's checks, rehearse, and what status and post add to them.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import * as release from "../../commands/release";
import { writeRelease } from "../../release/release-folder";
import { newCourse } from "../course/new-course";
import { at, onShow, RIGHT } from "../course/term";
import { UNTOUCHED } from "../fixtures/toy/submissions";
import { organization } from "../github/organization";
import { failing } from "../github/stand-in";
import { folder, spawn } from "../helpers";

const saying = (text) => expect.stringContaining(text);

/** Stands in for the students' workflow. `failedStep` is the one at which its run fails. */
function workflow(failedStep) {
  return (repo, commit) => {
    const steps = [{ name: failedStep, conclusion: "failure" }];
    const conclusion = failedStep ? "failure" : "success";
    repo.runs.push({
      id: repo.runs.length + 1,
      head_sha: commit,
      conclusion,
      html_url: "LOG",
      jobs: [{ steps }],
    });
    const body = `<!-- wordle-kit:provisional run=1 commit=${commit} -->\nScore`;
    if (!failedStep)
      repo.comments.push({
        id: repo.comments.length + 1,
        body,
        user: { login: "github-actions[bot]" },
      });
  };
}

/** The toy cannot be released, so these files stand in for its release. */
async function newOrganization(roster = "ann bo") {
  vi.spyOn(release, "releaseIfStale").mockImplementation(async (out, _, graderAction) => {
    const files = {
      "template/work/Sums.ts": UNTOUCHED,
      "template/.github/workflows/score.yml": graderAction,
      "grader/index.js": "",
    };
    writeRelease(out, new Map(Object.entries(files)), { graderAction });
  });
  const org = await organization({ members: ["ann"] });
  org.onPush = workflow();
  const course = await newCourse(roster, { github: org });
  const kit = (line) =>
    course.kit(line, {
      clock: { ...org.clock, now: () => Date.parse(course.now) + org.clock.now() },
    });
  return { org, course, kit };
}

test("rehearse shows its plan, passes, can be run again, and stays out of the class", async () => {
  const { org, course, kit } = await newOrganization("ann staff-1");
  await kit("distribute --yes");
  const students = structuredClone(org.state());
  org.writes.length = 0;
  expect([(await kit("rehearse")).out, org.writes]).toEqual([
    expect.stringMatching(/rehearsal-sums-trial[^]*Add --yes/),
    [],
  ]);

  for (let run = 0; run < 2; run++) {
    const { status, out } = await kit("rehearse --yes");
    expect([status, out.match(/: passed\./g)?.length], out).toEqual([0, 7]);
  }
  const trial = org.repositories.get("rehearsal-sums-trial");
  expect([trial.info.private, onShow(trial)]).toEqual([true, [saying("@staff-1")]]);
  expect(org.texts("rehearsal-sums-trial")["work/Sums.ts"].replace(/\/\/.*\n$/, "")).toBe(
    UNTOUCHED,
  );
  expect(org.state().slice(0, students.length)).toEqual(students);
  const { out, err, rows } = await course.status();
  expect([Object.keys(rows), out + err]).toEqual([
    ["ann", "staff-1"],
    expect.not.stringContaining("rehearsal"),
  ]);
  expect(readFileSync(course.path("out/sums/submissions/collection.json"), "utf8")).not.toContain(
    "rehearsal",
  );
});

const SCORE = "Get the workflow's score: FAILED. ";
test.each([
  [
    "a missing right",
    (org) => org.faults.push(failing(/POST .*pulls/, [403, {}])),
    /Hand out: FAILED.*"pull-requests: write".*\nPush a change: not tried/,
  ],
  [
    "Actions turned off",
    (org) => (org.actions.enabled_repositories = "none"),
    `${SCORE}Actions is turned off`,
  ],
  [
    "a grader that stays closed",
    (org) => org.faults.push(failing(/PUT .*permissions\/access/, [204])),
    `${SCORE}The grader is out of the workflow's reach`,
  ],
  [
    "a grader that cannot be downloaded",
    (org) => (org.onPush = workflow("Set up job")),
    `${SCORE}The grader is out of the workflow's reach`,
  ],
  [
    "a workflow that never starts",
    (org) => (org.onPush = () => {}),
    `${SCORE}The workflow never started`,
  ],
  [
    "a workflow that fails",
    (org) => (org.onPush = workflow("Grade")),
    `${SCORE}The workflow failed at the step "Grade". Read its log at LOG\nCollect: passed`,
  ],
  [
    "no score, and no right to see why",
    (org) => ((org.onPush = () => {}), org.faults.push(failing(/actions\/runs/, [403, {}]))),
    `${SCORE}No score came, and the token needs "actions: read"`,
  ],
])("rehearse names the cause of %s", async (_, cause, message) => {
  const { org, kit } = await newOrganization();
  cause(org);
  const { status, out } = await kit("rehearse --yes");
  expect(out).toMatch(message);
  expect(status).toBe(1);
});

test("setup checks the organization and each account, and the course remembers their ids", async () => {
  const { org, course, kit } = await newOrganization();
  org.info.default_repository_permission = "read";
  org.ids.set("bo", 9999);
  expect(await kit("setup")).toMatchObject({
    status: 0,
    err: expect.stringMatching(/base permission of org[^]*row 3: "bo" is now the account 9999/),
  });
  org.info.default_repository_permission = "none";
  expect((await kit("distribute --yes")).status).toBe(1);
  expect(org.writes.join()).not.toContain("collaborators/bo");
  course.env = {};
  expect((await kit("setup")).err).toContain(
    "Unchecked: the organization and the accounts. There is no token",
  );
});

test("status lists who is not on the roster, and what it could not check", async () => {
  const { org, course, kit } = await newOrganization();
  await kit("distribute --yes");
  expect((await course.status()).out).not.toMatch(/Unchecked|has access to/);
  org.repositories.get("sums-ann").people.cy = "push";
  org.faults.push(failing(/invitations|orgs\/org\/actions/, [403, {}]));
  expect((await course.status()).out).toMatch(
    /cy \(write\) has access to sums-ann.*\nUnchecked.*Actions.* and open invitations.\n[^]*distribute -- --revoke/,
  );
});

test("the official comment mentions its students, under the names that they have now, and no one else", async () => {
  const { org, course, kit } = await newOrganization(
    "github_username,repository\nann,sums-pair\nbo,sums-pair\n",
  );
  await kit("distribute --yes");
  org.renameAccount("ann", "ann-2");
  org.push("sums-pair", { "work/Sums.ts": `${RIGHT["work/Sums.ts"]}console.log("@cy");` });
  await course.status();
  for (const name of ["ann", "bo"]) await kit(`decide ${name} adjustment -1 --reason "Ask @dee"`);
  await kit("post --yes");
  expect(onShow(org.repositories.get("sums-pair"))[0].match(/@\w[\w-]*/g)).toEqual([
    "@ann-2",
    "@bo",
  ]);
});

test("post stops early in an outage", async () => {
  const course = await newCourse("a b c d e");
  for (const name of "abcde") course.student(name, [at(4), RIGHT]);
  await course.status();
  course.github.faults.push(failing(/sums-/, [503, {}]));
  const { status, err } = await course.kit("post --yes");
  expect([status, err.match(/not posted/g).length, err]).toEqual([
    1,
    3,
    saying("seems to be down"),
  ]);
});

test.runIf(process.env.SLOW_TESTS && process.platform === "linux")(
  "the staff workflow keeps only its newest artifacts",
  async () => {
    const org = await organization();
    const artifacts = [1, 2, 3, 4, 5].map((id) => ({
      id,
      workflow_run: { head_branch: id === 2 ? "other" : "main" },
    }));
    const deleted = [];
    org.faults.push((line) =>
      line.startsWith("GET") ? [200, { artifacts }] : (deleted.push(line.at(-1)), [204]),
    );
    const yaml = readFileSync(".github/workflows/grade-class.yml", "utf8");
    const root = folder();
    writeFileSync(
      join(root, "step.sh"),
      /newest two of each\n +run: \|\n([^]*?) {8}env:/.exec(yaml)[1],
    );
    const env = {
      ...org.env,
      TOKEN: org.env.GITHUB_TOKEN,
      GITHUB_REPOSITORY: "org/kit",
      GITHUB_REF_NAME: "main",
      RUNNER_TEMP: root,
    };
    expect((await spawn("bash", ["-e", join(root, "step.sh")], { env })).status).toBe(0);
    expect(deleted.join()).toBe("1,3,1,3");
  },
);
