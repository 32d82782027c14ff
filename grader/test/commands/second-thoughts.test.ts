// What the staff have decided, marked or posted, and what happens after it.

import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { answered, asking, newCourse } from "../course/new-course";
import { at, BROKEN, onShow, RIGHT, TEN, WRONG } from "../course/term";
import { toy } from "../fixtures/toy/assignment";

const PAIR = "github_username,repository\na,sums-pair\nb,sums-pair\n";
const second = { ...toy, name: "more", title: "More sums", isRoot: undefined };
const firstChoice = ({ out }) => /npm run decide.*/.exec(out)[0];

describe("after a decision", () => {
  test("better work that comes after a chosen commit is named", async () => {
    const course = await newCourse("a");
    const repo = course.student("a", [at(4), TEN, { branch: "work" }]);
    course.now = at(6, "09:00");
    await course.paste(firstChoice(await course.status()));
    repo.push(at(6, "15:00"), RIGHT);
    course.now = at(20);
    expect((await course.status()).out).toContain(
      "does not count: a has 10, and 100 in the later commit",
    );
  });

  test("a chosen commit does not bind a partner who has more time", async () => {
    const course = await newCourse(PAIR);
    const repo = course.student("pair", [at(4), TEN, { branch: "work" }]);
    course.now = at(9);
    await course.kit("decide a extension 2027-02-15");
    await course.paste(firstChoice(await course.status()));
    repo.push(at(12), RIGHT);
    course.now = at(25);
    expect((await course.status()).rows).toMatchObject({ a: { score: "100" }, b: { score: "10" } });
  });

  test("an extension ends an earlier accept", async () => {
    const course = await newCourse("a");
    const repo = course.student("a");
    course.now = at(9);
    await course.status();
    await course.kit("decide a accept --reason Absent");
    expect((await course.kit("decide a extension 2027-02-15")).out).toContain('Withdrew "accept"');
    repo.push(at(12), RIGHT, { branch: "work" });
    course.now = at(25);
    expect((await course.status()).rows.a.held).toContain("on the branch work");
  });

  test("decide and post name a total above the maximum, also for an accepted grade", async () => {
    const course = await newCourse("a");
    course.student("a", [at(4), BROKEN]);
    await course.status();
    await course.kit("decide a accept --reason Seen");
    for (const line of ["decide a score 850 --reason Typo", "post"])
      expect((await course.kit(line)).err).toContain("850 / 100, above the maximum");
  });

  test("decide names a new partner, and a grade in Canvas that it would replace", async () => {
    const course = await newCourse("github_username,id\na,1\nb,2\n");
    for (const name of "ab") course.student(name, [at(4), RIGHT]);
    writeFileSync(
      course.path("sums/canvas.csv"),
      "Student,ID,SIS User ID,SIS Login ID,Section,Sums (1)\nPoints Possible,,,,,100\nA,11,1,a,S,19\n",
    );
    await course.status();
    const { err } = await course.kit("decide a repository sums-b --reason '-1 typo'");
    expect(err).toMatch(
      /a now shares that repository.*with b[^]*has 19, which the kit did not export/,
    );
  });

  test("a grade is withdrawn from each repository that no longer counts", async () => {
    const course = await newCourse("a");
    const repos = [course.student("a", [at(4), TEN]), course.student("a-2", [at(4), RIGHT])];
    await course.status();
    for (const name of ["sums-a-2", "sums-a"]) {
      await course.kit(`decide a repository ${name} --reason Asked`);
      await course.status();
      await course.kit("post --yes");
    }
    expect(repos.map((it) => onShow(it).length)).toEqual([1, 0]);
  });
});

describe("a shared comment", () => {
  test("shows a former partner who still has access nothing personal", async () => {
    const course = await newCourse("github_username,repository\na,sums-pair\n", {
      rules: { freeDays: 3 },
      entry: { byHand: { quiz: 5 } },
    });
    const repo = course.student("pair", [at(7), RIGHT]);
    repo.collaborators.push({ login: "a", role_name: "write" }, { login: "b", role_name: "write" });
    writeFileSync(
      course.path("sums/marks/q.csv"),
      "username,question,answer,points,comment\na,quiz,,1,PRIVATE",
    );
    await course.kit("decide a free_days 1");
    await course.kit("decide a adjustment -10 --reason PRIVATE");
    await course.status();
    expect((await course.kit("post --yes")).out).toContain("since b can read it too");
    expect(onShow(repo)[0]).toContain("score of the file: 100 / 100");
    expect(onShow(repo)[0]).not.toMatch(/PRIVATE|Quiz|Free late|Deadline|penalty \|/);
  });

  test("gives no date of one partner's extension away", async () => {
    const course = await newCourse(PAIR);
    const repo = course.student("pair", [at(4), RIGHT]);
    course.now = at(16);
    await course.kit("decide a excused --reason Ill");
    await course.kit("decide b extension 2027-02-15");
    await course.status();
    await course.kit("post --yes");
    expect(onShow(repo)[0]).toMatch(/^(?![^]*2027-02-1)[^]*This may still change/);
  });

  test("is not sent to a partner whose extension is running", async () => {
    const course = await newCourse(PAIR);
    const repo = course.student("pair");
    repo.collaborators.push({ login: "a" }, { login: "b" });
    course.now = at(9);
    await course.kit("decide a extension 2027-02-15");
    await course.status();
    await course.kit("post --yes");
    expect(onShow(repo)[0]).toMatch(/For @b\.[^]*This may still change/);
  });
});

describe("marks", () => {
  const BY_HAND = { entry: { byHand: { why: 10 } }, assignment: asking };

  test("an answer that was on time is not made late by a later push", async () => {
    const course = await newCourse("a", BY_HAND);
    course.student(
      "a",
      [at(4), answered(RIGHT, "")],
      [at(5), answered(WRONG, "So")],
      [at(8), answered(RIGHT, "So")],
    );
    writeFileSync(course.path("sums/marks/x.csv"), "username,question,answer,points\na,why,So,10");
    expect((await course.status()).rows.a.score).toBe("110");
  });

  test("a mark out of other points goes back to its marker", async () => {
    const course = await newCourse("a", BY_HAND);
    course.student("a", [at(4), answered(RIGHT, "So")]);
    writeFileSync(
      course.path("sums/marks/x.csv"),
      "username,question,answer,points,out_of\na,why,So,5,5",
    );
    const { err, rows } = await course.status();
    expect([err, rows.a.held]).toEqual([
      expect.stringContaining("marked out of 5, and now has 10"),
      "Not marked yet: why.",
    ]);
  });

  test("status asks for the quiz, and one assignment's quiz sheet is not another's", async () => {
    const course = await newCourse("a");
    const [byHand, path] = [{ quiz: 5 }, course.path("course.json")];
    const file = { format: 1, org: "org", assignments: { sums: { byHand }, more: { byHand } } };
    writeFileSync(path, JSON.stringify(file));
    course.student("a", [at(4), RIGHT]);
    course.github.repository("more-a").push(at(4), RIGHT);
    await course.kit("setup", undefined, second);
    expect((await course.status()).out).toContain("npm run quiz");
    writeFileSync(
      course.path("more/marks/q.csv"),
      course.read("marking/all.csv").replace(",,,5", ",4,,5"),
    );
    const { out, err } = await course.kit("status", undefined, second);
    expect(err + out).toMatch(/the quiz of another assignment[^]*1 held/);
  });
});

test("the time zone of a second assignment does not move the first one's deadline", async () => {
  const course = await newCourse("a");
  course.student("a", [at(5, "23:00"), RIGHT]);
  const { out } = await course.kit(
    "setup --deadline 2027-03-05 --time-zone UTC",
    undefined,
    second,
  );
  expect([out, (await course.status()).rows.a.score]).toEqual([
    expect.stringContaining("(UTC)"),
    "100",
  ]);
});

test("offline after the last late day, status does not advise to import", async () => {
  const course = await newCourse("a");
  course.student("a");
  course.now = at(6);
  await course.status();
  [course.now, course.env] = [at(20), {}];
  expect((await course.status()).out).toMatch(
    /Next:\n {2}A push that counts may have come since.*\n.*status.*\n$/,
  );
});
