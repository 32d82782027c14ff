// Decisions, and the holds that ask for them.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { answered, asking, newCourse, wordsOf } from "../course/new-course";
import { at, BROKEN, failingOn, newTerm, onShow, RIGHT, STARTER, TEN, WRONG } from "../course/term";
import * as files from "../fixtures/toy/submissions";
import { failing } from "../github/stand-in";

const saying = (text) => expect.stringContaining(text);
const LAST = { rules: { counts: "last" } };
const SHEET = "sums/adjustments.csv";

/** What each choice in a command's output promises, with its lines. */
const choicesIn = (out) =>
  [...out.matchAll(/^ {4}\S.*, which gives (.*):\n((?: {6}.*\n)+)/gm)].map(([, gives, lines]) => ({
    gives,
    lines: lines.trim().split(/\n +/),
  }));

const misplaced = (path) => ({ ...STARTER, [path]: files.RIGHT });
const sheet = (course, lines) => writeFileSync(course.path(SHEET), lines);

/** How each hold comes about, and what its choices give. Its set-up may return parts of the outside world. */
const HOLDS = [
  [
    "an earlier commit",
    (c) => void c.student("a", [at(4), RIGHT], [at(5), BROKEN]),
    ["100 / 100", "0 / 100"],
  ],
  [
    "a late branch",
    (c) => void c.student("a", [at(6), RIGHT, { branch: "fix" }]),
    ["90 / 100", "0 / 100"],
  ],
  [
    "another path",
    (c) => void c.student("a", [at(7), misplaced("work/Sums (1).ts")]),
    ["80 / 100", "0 / 100"],
  ],
  [
    "another path on a branch",
    (c) => void c.student("a", [at(4), misplaced("-x/Sums.ts"), { branch: "fix" }]),
    ["100 / 100", "0 / 100"],
  ],
  [
    "another repository",
    (c) => void [c.student("a"), c.student("a-2", [at(4), WRONG])],
    ["82 / 100", "0 / 100"],
  ],
  [
    "no push time",
    (c) => void (c.student("a", [at(7), RIGHT, { committedAt: at(2) }]).activity.length = 0),
    ["100 / 100", "0 / 100", "100 / 100"],
  ],
  [
    "an open invitation",
    (c) => void c.student("a").invitations.push({ invitee: { login: "a" } }),
    ["no total until 2027-02-27 23:59:59 (America/New_York)", "0 / 100"],
  ],
  [
    "an invitation that is gone",
    (c) =>
      void (c.student("a").info.description = "A student's copy of sums, managed by wordle-kit"),
    [saying("no total until"), "0 / 100"],
  ],
  [
    "a failed collection",
    async (c) => {
      c.student("a", [at(4), WRONG]);
      await c.status();
      c.github.faults.push(failing(/branches/, [404, {}]));
    },
    ["82 / 100"],
  ],
  ["a failed grader", (c) => (c.student("a", [at(4), WRONG]), failingOn("Math.abs")), ["0 / 100"]],
  [
    "a repository that is not there",
    (c) => (
      c.student("b"),
      writeFileSync(c.path("roster.csv"), "github_username,repository\na,gone\nb,")
    ),
    ["0 / 100"],
  ],
  [
    "a mistyped commit",
    (c) => (c.student("a", [at(4), TEN]), sheet(c, "username,commit,reason\na,abcdef0,x")),
    ["10 / 100"],
  ],
  [
    "a mistyped file",
    (c) => (c.student("a", [at(4), TEN]), sheet(c, "username,file,reason\na,Sum.ts,x")),
    ["10 / 100"],
  ],
  [
    "a mistyped score",
    (c) => (c.student("a", [at(4), TEN]), sheet(c, "username,score,reason\na,850,x")),
    ["10 / 100", "850 / 100"],
  ],
];

test.each(HOLDS)(
  "each command that a hold for %s prints gives what it promised",
  async (_, cause, promised) => {
    for (const [i, gives] of promised.entries()) {
      const course = await newCourse("a", LAST);
      const io = await cause(course);
      const { out, rows } = await course.status(io);
      expect(rows.a).toMatchObject({ score: "", held: expect.stringMatching(/./) });
      const choices = choicesIn(out);
      expect(choices.map((it) => it.gives)).toEqual(promised);
      let last;
      for (const line of choices[i].lines)
        expect((last = await course.paste(line, io)).status, last.err).toBe(0);
      expect(/now, (.*)\.$/m.exec(last.out)[1]).toEqual(gives);
      expect((await course.status(io)).rows.a).toMatchObject({
        held: "",
        score: /^\d*/.exec(choices[i].gives)[0],
      });
    }
  },
);

test("with no course, a hold names the file and the row, which gives what it promised", async () => {
  const term = await newTerm();
  term.student("a", [at(4), RIGHT], [at(5), BROKEN]);
  term.adjust("username,commit,accept,reason", "");
  await term.collect();
  const [{ gives, lines }] = choicesIn((await term.grade()).out);
  const [, path, row] = /^In (.*), put in: (.*)$/.exec(lines.join());
  appendFileSync(path, row);
  expect([gives, (await term.grade()).rows.a.score]).toEqual(["100 / 100", "100"]);
});

test("a named file is graded as any other: late, and with its answers marked", async () => {
  const course = await newCourse("a", { entry: { byHand: { why: 10 } }, assignment: asking });
  const text = answered(RIGHT, "So")["work/Sums.ts"];
  const repo = course.student("a", [at(7), { ...answered(STARTER, ""), "work/Sums-1.ts": text }]);
  repo.commits.get(repo.activity[1].after).files = answered(STARTER, "");
  const [{ gives, lines }] = choicesIn((await course.status()).out);
  expect(gives).toBe("80 / 110 and the points still to be marked");
  expect((await course.paste(lines[0])).out).toContain(gives);
  writeFileSync(
    course.path("sums/marks/all.csv"),
    course.read("marking/all.csv").replace("So,", "So,10"),
  );
  expect((await course.status()).rows.a.score).toBe("88");
  await course.kit("post --yes");
  expect(onShow(repo)[0]).toContain("`work/Sums-1.ts` Your work is in this file");
});

test.skipIf(process.platform === "win32")("a student's path stays text in a command", async () => {
  const course = await newCourse("a");
  const path = 'it\'s $(echo x) `echo y` "z"!/Sums.ts';
  course.student("a", [at(4), misplaced(path)]);
  const [line] = choicesIn((await course.status()).out)[0].lines;
  const words = execFileSync("sh", ["-c", `printf '%s\\n' ${line}`])
    .toString()
    .split("\n");
  expect([words[6], wordsOf(line)[3]]).toEqual([path, path]);
});

describe("decide", () => {
  async function begun(roster = "a") {
    const course = await newCourse(roster);
    const repo = course.student("a", [at(6), WRONG]);
    await course.status();
    return Object.assign(course, { repo });
  }

  test("adds up adjustments, replaces any other decision, and posts each reason but an extension's", async () => {
    const course = await begun();
    const outs = [];
    for (const line of [
      'extension "2027-02-06 01:00" --reason "Letter from the disability office"',
      'extension 2027-02-07 --reason "Letter from the disability office"',
      'adjustment 2.5 --reason "Found a slip"',
      'adjustment -1 --reason "=No name"',
    ])
      outs.push((await course.kit(`decide @A ${line}`)).out);
    expect(outs).toEqual([
      expect.stringMatching(/will not see the reason.\na: before, 74 \/ 100; now, 74 \/ 100/),
      saying("now, 82 / 100"),
      expect.stringMatching(/will see the reason.\n.*now, 84.5/),
      saying("now, 83.5"),
    ]);
    await course.kit("post --yes");
    expect(onShow(course.repo)[0]).toMatch(/83.5 \/ 100[^]*No name; Found a slip/);
    expect(onShow(course.repo)[0] + course.read("results/a.md")).not.toContain("disability");

    const [header, ...rows] = readFileSync(course.path(SHEET), "utf8").trimEnd().split("\r\n");
    const before = course.rows;
    sheet(course, [header, ...rows.reverse()].join("\n"));
    expect((await course.status()).rows).toEqual(before);
    expect((await course.kit("decide a adjustment none")).out).toContain(
      "before, 83.5 / 100; now, 82 / 100",
    );
  });

  test("never posts the reason of a row that had an extension, also once that is withdrawn", async () => {
    const course = await begun();
    sheet(course, "username,extension,adjustment,reason\na,2027-02-07,1,PRIVATE\n");
    expect((await course.status()).rows.a).toMatchObject({ score: "83", adjustment_reason: "" });
    await course.kit("decide a extension none");
    expect([course.rows.a.score, readFileSync(course.path(SHEET), "utf8")]).toEqual([
      "75",
      saying("PRIVATE"),
    ]);
    expect(course.read("results/a.md")).not.toContain("PRIVATE");
  });

  const OLD =
    'Sums, Spring;;\r\n\r\nUsername;Score;Reason;Ticket\r\nb;="7";"Größe;\r\nzwei";17\r\na;50;Old;\r\n;;;\r\n';
  const NEW = OLD.replace("Ticket", "Ticket;adjustment").replace(
    "a;50;Old;\r\n",
    'a;;Zoë;;"2,5"\r\n',
  );
  test.each([
    ["Windows-1252", (text) => Buffer.from(text, "latin1")],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-8 with a BOM", (text) => Buffer.from(`\ufeff${text}`)],
    ["UTF-8 with a Mac's line ends", (text) => Buffer.from(text.replaceAll("\r\n", "\r"))],
  ])("keeps a sheet in %s as the staff saved it", async (_, encode) => {
    const course = await begun("a b");
    sheet(course, encode(OLD));
    for (const line of ["score none", "adjustment 2.5 --reason Zoë"])
      expect((await course.kit(`decide a ${line}`)).status).toBe(0);
    expect(readFileSync(course.path(SHEET))).toEqual(encode(NEW));
  });

  test("gives a commit to both partners and an adjustment to one, and fetches a commit from inside a push", async () => {
    const course = await begun("github_username,repository\na,sums-a\nb,sums-a\n");
    const inner = course.repo.commit(RIGHT);
    course.repo.push(at(7), BROKEN, { parent: inner });
    expect((await course.kit(`decide b commit ${inner.slice(0, 7)} --reason Asked`)).out).toMatch(
      /for b and a[^]*a: .* now, 80[^]*b: .* now, 80/,
    );
    expect((await course.kit("decide b adjustment 1 --reason x")).out).toContain(
      "only if all of them",
    );
    expect([course.rows.a.score, course.rows.b.score]).toEqual(["80", "81"]);
  });

  test("fetches a file that no search would have found", async () => {
    const course = await begun();
    course.repo.push(at(6), { ...WRONG, "lib/final.ts": files.RIGHT });
    expect((await course.kit("decide a file ./lib/final.ts --reason Asked")).out).toContain(
      "now, 90 / 100",
    );
  });

  test.each([
    ["nobody score 5 --reason x", 'no student "nobody"'],
    ["a points 5 --reason x", "WHAT is one of"],
    ["a score 5", "needs a --reason. The student will see it"],
    ["a score --reason x", "VALUE is required"],
    ["a score five --reason x", "is not a number"],
    ["a score 850 --reason x", "makes the total 850 / 100"],
    ["a extension 2/3/2027", "day or the month first"],
    ["a extension 2027-02-01", "must be later than the deadline"],
    ["a commit abcdef0 --reason x", "not in this student's history"],
    ["a file Nowhere.ts --reason x", "in no version"],
    ["a file ../x.ts --reason x", "from the top of the repository"],
    ["a accept no --reason x", "would decide nothing"],
    ["a commit none", 'no "commit" to withdraw'],
  ])("refuses %s, and records nothing", async (line, message) => {
    const course = await begun();
    const before = readFileSync(course.path(SHEET));
    expect(await course.kit(`decide ${line}`)).toMatchObject({ status: 2, err: saying(message) });
    expect(readFileSync(course.path(SHEET))).toEqual(before);
  });
});
