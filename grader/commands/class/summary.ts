// What `class` prints at the end. The held rows come last, since they are what is left to do.

import { join } from "node:path";
import { say, warn, type Io } from "../../cli/command";
import type { Grade } from "../../core/grades";
import { listed, plural } from "../../core/text";
import type { GradedClass } from "./outputs";

/** Gives the exit status. */
export function summarise(
  { all, changes, copies, marking }: GradedClass,
  out: string,
  io: Io,
): number {
  for (const { grade, hasFailed } of all) {
    if (hasFailed || grade.onRoster === false)
      warn(io, `${grade.username || grade.name}: ${grade.notes.join(" ")}`);
  }
  for (const problem of marking.problems) warn(io, problem);

  const students = all.filter(({ grade }) => grade.onRoster !== false);
  const grades = students.map(({ grade }) => grade);
  const count = (status: Grade["status"]): number =>
    grades.filter((it) => it.status === status).length;
  const failures = students.filter(({ hasFailed }) => hasFailed).length;
  say(
    io,
    `${count("graded")} graded, ${count("not-started")} not started, ${count("missing")} missing, ${failures} with a grader error.`,
  );
  if (changes) say(io, `${plural(changes.length, "total")} changed: see changes.csv.`);
  const fallen = (changes ?? [])
    .filter((it) => it.old !== null && it.new !== null && it.new < it.old)
    .map((it) => `${it.username} from ${it.old} to ${it.new}`);
  if (fallen.length > 0) say(io, `Fell: ${listed(fallen)}.`);
  if (copies.length > 0)
    say(
      io,
      `copies.csv lists ${plural(copies.length, "set")} of students with something the same.`,
    );
  say(io, `Open ${join(out, "report.html")}. The sheets are beside it.`);

  const held = students.filter(({ grade }) => grade.held);
  if (held.length > 0) say(io, `${held.length} held, with no total:`);
  for (const [marker, { size }] of marking.unmarked) {
    const sheet = join(out, "marking", `${marker}.csv`);
    if (size > 0) say(io, `  ${marker} has ${plural(size, "answer")} left to mark, in ${sheet}.`);
  }
  for (const { grade } of held.filter((it) => !marking.waiting.has(it)))
    say(io, `  ${grade.username}: ${grade.held?.reason} ${grade.held?.remedy}`);
  return all.some(({ hasFailed }) => hasFailed) ? 1 : 0;
}
