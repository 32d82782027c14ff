import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { adjustmentsPath, readAdjustments } from "../course/adjustments";
import { withHyphen } from "../course/handins";
import { deadlineWith, lastOfEachDay, readRules } from "../course/rules";
import type { Assignment } from "../engine/assignment";
import { InputError, messageOf } from "../core/errors";
import { writeWhole } from "../core/files";
import { GitHubError, type GitHub } from "../github/client";
import { checkAccess, Collector, notYetCollected, type Repository } from "../github/collector";
import { COLLECTION_FILE, readRecords, recordsText, type Collected } from "../core/records";
import { readSettings } from "../core/settings";
import { parseFlags, required, say, warn, type Io } from "../cli/command";
import { connect, OVER_AN_HOUR } from "../cli/connect";
import { progress } from "../cli/progress";

export const help = ({ file }: Assignment): string => `
Usage: collect --org ORG --prefix PREFIX --out DIR

Fetches ${file} from the default branch of every repository named
PREFIX-USERNAME: the last push before the student's deadline, and the last of
each late day. Run it again to resume, or to fetch what has changed.

  --prefix PREFIX     for Classroom 50, CLASSROOM-ASSIGNMENT
  --adjustments CSV   the sheet with extensions, if not grader/adjustments.csv
  --config FILE       settings to use instead of grader/assignment.json

GITHUB_TOKEN needs "contents: read" on the students' repositories.`;

const SAVE_EVERY_MS = 500;

export async function run(args: string[], io: Io, assignment: Assignment): Promise<number> {
  const text = { type: "string" } as const;
  const { values } = parseFlags(args, {
    org: text,
    prefix: text,
    out: text,
    adjustments: text,
    config: text,
  });
  const [org, prefix, out] = (["org", "prefix", "out"] as const).map((flag) =>
    required(`--${flag}`, values[flag]),
  );
  const settings = readSettings(values.config ?? assignment.settings);
  const rules = readRules(settings);
  const adjustments = readAdjustments(adjustmentsPath(values.adjustments, settings), rules);
  const students = earlierCollection(out);

  const github = connect(io, OVER_AN_HOUR);
  const repositories = await studentRepositories(github, org, withHyphen(prefix));
  for (const [username, repository] of repositories) {
    const earlier = students.get(username)?.repository ?? repository.full_name;
    if (earlier.toLowerCase() !== repository.full_name.toLowerCase()) {
      throw new InputError(
        `${out} already holds ${earlier}. Choose another --out for ${repository.full_name}.`,
      );
    }
    if (!students.has(username)) students.set(username, notYetCollected(username, repository));
  }

  let savedAt = 0;
  function save(): void {
    writeWhole(join(out, COLLECTION_FILE), recordsText([...students.values()]));
    savedAt = io.clock.now();
  }
  const collector = new Collector(github, out, assignment.file);
  const step = progress(io, "Collected", repositories.size);
  save();
  try {
    for (const [username, before] of students) {
      const repository = repositories.get(username);
      const deadline = deadlineWith(rules, adjustments.get(username)?.extension);
      try {
        if (!repository)
          throw new Error("The repository is gone, or the token no longer reaches it.");
        const now = await collector.collect(repository, before, (pushes) =>
          lastOfEachDay(pushes, deadline),
        );
        students.set(username, { ...now, isPublic: repository.private === false });
      } catch (error) {
        if (error instanceof GitHubError && error.isFatal) throw error;
        students.set(username, { ...before, error: messageOf(error) });
      }
      if (io.clock.now() - savedAt > SAVE_EVERY_MS) save();
      if (repository) step();
    }
  } finally {
    save();
  }
  return summarise([...students.values()], out, io);
}

function earlierCollection(out: string): Map<string, Collected> {
  const path = join(out, COLLECTION_FILE);
  if (existsSync(path)) return new Map(readRecords<Collected>(path).map((it) => [it.username, it]));
  if (existsSync(out) && readdirSync(out).some((name) => !name.startsWith("."))) {
    throw new InputError(
      `${out} was not written by collect, and is not empty. Choose another --out.`,
    );
  }
  return new Map();
}

/** By username. Also finds out, before any work is done, whether the token can read them. */
async function studentRepositories(
  github: GitHub,
  org: string,
  prefix: string,
): Promise<Map<string, Repository>> {
  try {
    const all = await github.list<Repository>(
      `/orgs/${encodeURIComponent(org)}/repos`,
      "metadata: read",
    );
    const matching = all
      .filter(({ name, is_template }) => name.toLowerCase().startsWith(prefix) && !is_template)
      .map(
        (repository) => [repository.name.slice(prefix.length).toLowerCase(), repository] as const,
      )
      .filter(([username]) => /^\w[\w.-]*$/.test(username))
      .sort(([a], [b]) => (a < b ? -1 : 1));
    if (matching.length === 0) {
      throw new InputError(
        `The token sees ${all.length} repositories in ${org}, and none starts with "${prefix}".`,
      );
    }
    // One that cannot be reached may be that one's own fault.
    await matching
      .slice(1, 3)
      .reduce(
        (tried, [, next]) => tried.catch(() => checkAccess(github, next)),
        checkAccess(github, matching[0][1]),
      );
    return new Map(matching);
  } catch (error) {
    const isRefusal = error instanceof GitHubError && [401, 403, 404].includes(error.status);
    throw isRefusal ? new InputError(error.message) : error;
  }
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
  const failed = students.filter(({ error }) => error).length;
  say(io, `Collected ${students.length - failed} of ${students.length} repositories into ${out}.`);
  return 0;
}
