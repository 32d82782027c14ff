import { CollectionRun } from "./collection-run";
import { Collector } from "./collector";
import { parseFlags, required, say, warn, type Io } from "../../cli/command";
import { connect, OVER_AN_HOUR } from "../../cli/connect";
import { findRepositories } from "./find-repositories";
import { progress } from "../../cli/progress";
import type { Collected } from "../../core/collection";
import { messageOf } from "../../core/errors";
import { readSettings } from "../../core/settings";
import { adjustmentsPath, readAdjustments, termsWith } from "../../course/adjustments";
import { withHyphen } from "../../course/repositories";
import { readRoster } from "../../course/roster";
import { readRules } from "../../course/rules";
import type { Assignment } from "../../engine/assignment";
import { GitHubError } from "../../github/client";
import { Snapshots } from "./snapshots";

export const help = ({ file }: Assignment): string => `
Usage: collect --org ORG --prefix PREFIX --out DIR [--roster CSV]

Fetches ${file} from the default branch of every repository named
PREFIX-USERNAME: the last push before the student's deadline, the last of each
late day, and whatever could show that the work lies elsewhere. Run it again to
resume, or to fetch what has changed.

  --prefix PREFIX     for Classroom 50, CLASSROOM-ASSIGNMENT
  --roster CSV        also fetch the repositories in its column "repository"
  --adjustments CSV   extensions and pinned commits, if not grader/adjustments.csv
  --config FILE       settings to use instead of grader/assignment.json

GITHUB_TOKEN needs "contents: read" on the students' repositories.`;

const SAVE_EVERY_MS = 2000;
/** So many repositories in a row without an answer are an outage. */
const MOST_UNANSWERED = 3;

export async function run(args: string[], io: Io, assignment: Assignment): Promise<number> {
  const text = { type: "string" } as const;
  const flags = {
    org: text,
    prefix: text,
    out: text,
    roster: text,
    adjustments: text,
    config: text,
  };
  const { values } = parseFlags(args, flags);
  const [org, out] = [required("--org", values.org), required("--out", values.out)];
  const prefix = withHyphen(required("--prefix", values.prefix));
  const settings = readSettings(values.config ?? assignment.settings);
  const rules = readRules(settings);
  const sheet = adjustmentsPath(values.adjustments, settings);
  const adjustments = readAdjustments(sheet, rules, (line) => warn(io, line));
  const roster = values.roster === undefined ? [] : readRoster(values.roster);

  const github = connect(io, OVER_AN_HOUR);
  const collection = new CollectionRun(out, {
    source: `${org}/${prefix}`.toLowerCase(),
    deadline: rules.deadline === null ? null : new Date(rules.deadline).toISOString(),
  });
  const { wanted, all } = await findRepositories(
    github,
    org,
    { prefix, title: assignment.title, roster },
    io,
  );
  const work = collection.plan(wanted, all);
  const snapshots = new Snapshots(github, out, assignment.file);
  const step = progress(io, "Collected", work.length);
  let [savedAt, unanswered] = [io.clock.now(), 0];
  try {
    for (const [student, repository] of work) {
      const names = [student.username, repository.name.toLowerCase()];
      const partners = roster.filter((it) => names.includes(it.repository));
      const terms = [student, ...partners].map((it) =>
        termsWith(rules, adjustments.get(it.username)),
      );
      const collectedAt = new Date(io.clock.now()).toISOString();
      try {
        await new Collector(github, snapshots, student).collect(repository, terms);
        Object.assign(student, {
          error: null,
          hasFailed: false,
          collectedAt,
          lastPushAt: repository.pushed_at,
        });
        unanswered = 0;
      } catch (error) {
        if (error instanceof GitHubError && error.isFatal) throw error;
        Object.assign(student, { error: messageOf(error), hasFailed: true });
        unanswered = error instanceof GitHubError && error.isUncertain ? unanswered + 1 : 0;
        if (unanswered === MOST_UNANSWERED && student !== work.at(-1)?.[0])
          throw new Error(
            `GitHub seems to be down, so collect stops. Run it again later. ${student.error}`,
            { cause: error },
          );
      }
      if (io.clock.now() - savedAt > SAVE_EVERY_MS) {
        collection.save();
        savedAt = io.clock.now();
      }
      step();
    }
  } finally {
    collection.save();
  }
  return summarise(collection.students, out, io);
}

function summarise(students: Collected[], out: string, io: Io): number {
  for (const { username, error, newerBranches, versions } of students) {
    if (error) warn(io, `${username}: not collected. ${error}`);
    if (newerBranches.length > 0)
      say(
        io,
        `${username}: newer work is on ${newerBranches.join(", ")}, which is not the default branch.`,
      );
    if (versions.some(({ pushedAt }) => !pushedAt))
      say(io, `${username}: GitHub has no push time, so only the commit date is known.`);
  }
  const collected = students.filter(({ error }) => !error).length;
  say(io, `Collected ${collected} of ${students.length} repositories into ${out}.`);
  return collected > 0 ? 0 : 1;
}
