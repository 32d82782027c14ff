// A course of the toy assignment, run through the commands as the staff would type them.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { kitCommands } from "../../entries/kit-commands";
import { toy } from "../fixtures/toy/assignment";
import { standIn } from "../github/stand-in";
import { csvRows, folder, run } from "../helpers";
import { at, clockAt, recallingWorker, STARTER } from "./term";

/** The toy, with one written answer. */
export const asking = {
  ...toy,
  questions: [
    { key: "why", name: "MY REASON", title: "Why", question: "Why?", label: "MY REASON is:" },
  ],
};
export const answered = (files, answer) => ({
  ...files,
  "work/Sums.ts": `// MY REASON is:\n// ${answer}\n\n${files["work/Sums.ts"]}`,
});

/** Splits a line as a shell would, and drops what npm takes for itself. */
export function wordsOf(line) {
  const words = line
    .match(/("[^"]*"|'[^']*'|[^\s"'])+/g)
    .map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  return words[0] === "npm" ? words.slice(2).filter((word) => word !== "--") : words;
}

/** `rules` go into course.json, and `entry` into its entry for the assignment. */
export async function newCourse(roster, { rules = {}, entry = {}, assignment = toy, github } = {}) {
  github ??= await standIn({ login: "staff-1" });
  const root = folder({
    "export.csv": roster.includes("\n")
      ? roster
      : `github_username\n${roster.replaceAll(" ", "\n")}`,
  });
  const path = (name) => join(root, "course", name);
  const course = {
    github,
    root,
    path,
    now: at(20),
    env: github.env,
    /** Each file that a worker was sent, and whether it was asked for advice. */
    sent: [],
    /** Runs one line, to which it adds --course. */
    kit: (line, io, which) => course.paste(`${line} --course '${path("")}'`, io, which),
    async paste(line, io = {}, which = assignment) {
      const [name, ...args] = wordsOf(line);
      function startWorker() {
        const worker = recallingWorker(assignment);
        const send = (request, listen) => {
          course.sent.push({ text: String(request.found.bytes), hasAdvice: !request.skipsAdvice });
          worker.send(request, listen);
        };
        return { ...worker, send };
      }
      const all = { startWorker, clock: clockAt(course.now), ...io };
      return run(await kitCommands[name].load(), args, course.env, { assignment: which, io: all });
    },
    /** A repository that has the starter from the staff, and then these pushes. */
    student(username, ...pushes) {
      const repo = github.repository(`sums-${username}`);
      repo.push(at(1), STARTER, { by: "staff-1" });
      repo.pull(repo.head);
      for (const push of pushes) repo.push(...push);
      return repo;
    },
    read: (name) => readFileSync(path(`out/sums/grades/${name}`), "utf8"),
    get rows() {
      return Object.fromEntries(
        csvRows(course.read("grades.csv")).map((row) => [row.username, row]),
      );
    },
    async status(io) {
      return { ...(await course.kit("status", io)), rows: course.rows };
    },
    configure(rules, entry = {}) {
      const old = JSON.parse(readFileSync(path("course.json"), "utf8"));
      const assignments = { sums: { ...old.assignments.sums, ...entry } };
      writeFileSync(path("course.json"), JSON.stringify({ ...old, ...rules, assignments }));
    },
  };
  const flags = `--org org --roster '${join(root, "export.csv")}' --deadline "2027-02-05 23:59" --time-zone America/New_York`;
  expect((await course.kit(`setup ${flags}`)).status).toBe(0);
  course.configure(rules, entry);
  return course;
}
