// A term of the toy assignment, for the tests of collect, class and post.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as wholeClass from "../../commands/class";
import * as collect from "../../commands/collect";
import * as post from "../../commands/post";
import { toy } from "../fixtures/toy/assignment";
import * as files from "../fixtures/toy/submissions";
import { standIn } from "../github/stand-in";
import { csvRows, folder, run, settingsFile, workerInThisProcess } from "../helpers";

export const work = (text) => ({ "work/Sums.ts": text, "README.md": "" });
/** They score 100, 82, 10, 0 and 0. */
export const [RIGHT, WRONG, TEN, STARTER, BROKEN] = [
  files.RIGHT,
  files.WRONG,
  files.BEGUN,
  files.UNTOUCHED,
  `${files.RIGHT}{`,
].map(work);

/** In New York, where the deadline is at the end of the 5th. */
export const at = (day, time = "12:00") =>
  new Date(`2027-02-${String(day).padStart(2, "0")}T${time}:00-05:00`).toISOString();
export const DUE = { deadline: "2027-02-05 23:59", timeZone: "America/New_York" };

/** Waiting moves it on, and takes no time. */
export function clockAt(time) {
  let now = Date.parse(time);
  return { now: () => now, sleep: async (ms) => void (now += ms) };
}

const responses = new Map();

/** These tests are about what is done with a result, so each file is really graded only once. */
export function recallingWorker(assignment) {
  const worker = workerInThisProcess(assignment);
  return {
    ...worker,
    send(request, listen) {
      const { setup, found } = request;
      const key = `${setup.checksHash} ${assignment.questions.length} ${request.skipsAdvice} ${found.bytes}`;
      if (!responses.has(key))
        responses.set(key, new Promise((done) => worker.send(request, done)));
      void responses.get(key).then(listen);
    },
  };
}

/** Runs `class` from ROOT/in to ROOT/out. A flag's value that starts with "./" lies in ROOT. */
export async function graded(root, flags = [], { assignment = toy, io = {} } = {}) {
  const args = ["./in", "--out", "./out", ...flags].map((it) =>
    it.startsWith("./") ? join(root, it) : it,
  );
  const startWorker = () => recallingWorker(assignment);
  const ran = await run(
    wholeClass,
    args,
    {},
    { assignment, io: { startWorker, clock: clockAt(at(20)), ...io } },
  );
  const read = (name) => readFileSync(join(root, "out", name), "utf8");
  return {
    ...ran,
    read,
    sheet: (name) => csvRows(read(name)),
    /** By username. */
    get rows() {
      return Object.fromEntries(csvRows(read("grades.csv")).map((row) => [row.username, row]));
    },
  };
}

export async function newTerm({ settings = {}, assignment = toy, prefix = "sums" } = {}) {
  const github = await standIn({ login: "staff-1" });
  const root = folder();
  const flags = { config: settingsFile({ ...DUE, ...settings }) };
  const shared = () => Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
  const save = (name, lines) => {
    writeFileSync((flags[name] = join(root, `${name}.csv`)), lines.join("\n"));
  };
  const clock = () => clockAt(term.now);
  const term = {
    github,
    root,
    flags,
    now: at(20),
    /** A repository with these pushes, each as [time, files, options]. */
    student(username, ...pushes) {
      const repo = github.repository(`${prefix}-${username}`);
      for (const push of pushes) repo.push(...push);
      return repo;
    },
    roster: (...lines) => save("roster", lines),
    adjust: (...lines) => save("adjustments", lines),
    configure: (changes) => (flags.config = settingsFile({ ...DUE, ...settings, ...changes })),
    collect: (env = {}) =>
      run(
        collect,
        ["--org", "org", "--prefix", prefix, "--out", join(root, "in"), ...shared()],
        { ...github.env, ...env },
        { assignment, io: { clock: clock() } },
      ),
    grade: (more = [], io = {}) =>
      graded(root, [...shared(), ...more], { assignment, io: { clock: clock(), ...io } }),
    post: (...more) =>
      run(post, [join(root, "out"), ...more], github.env, { assignment, io: { clock: clock() } }),
    /** Collects and grades, and gives the rows. */
    async rows() {
      await term.collect();
      return (await term.grade()).rows;
    },
  };
  return term;
}

/** The comments that show a grade. */
export const onShow = ({ comments }) =>
  comments.map(({ body }) => body).filter((body) => /^## Official/m.test(body));

/** A worker that fails on the files that hold this text. */
export const failingOn = (text, assignment = toy) => ({
  startWorker() {
    const worker = recallingWorker(assignment);
    return {
      ...worker,
      send: (request, listen) =>
        request.found.bytes.includes(text)
          ? listen({ failure: "no more processes", isOverLimit: false })
          : worker.send(request, listen),
    };
  },
});
