import { join } from "node:path";
import type { Assignment } from "../engine/assignment";
import { messageOf } from "../core/errors";
import { GitHubError, type GitHub } from "../github/client";
import {
  commitThread,
  ownLogin,
  pullRequestThread,
  putComment,
  type PullRequest,
  type Thread,
} from "../github/threads";
import { readResult } from "../core/read-result";
import { GRADES_FILE, readRecords, resultPath, type Grade } from "../core/records";
import { officialComment } from "../report/comments";
import { parseFlags, required, say, warn, type Io } from "../cli/command";
import { connect, OVER_AN_HOUR } from "../cli/connect";

export const help = `
Usage: post DIR [--yes] [--org ORG]

Puts each official grade that "class" wrote into DIR on the student's pull
request, or on the graded commit if there is none. A second run posts only what
has changed.

  --yes       really post; without it, only show what would be done
  --org ORG   post only there; needed if the class was graded from clones

GITHUB_TOKEN needs "pull-requests: write", and "contents: write" to change a
comment on a commit.`;

const MARKER = "<!-- wordle-kit:official -->";

export async function run(args: string[], io: Io, assignment: Assignment): Promise<number> {
  const { values, positionals } = parseFlags(
    args,
    { yes: { type: "boolean" }, org: { type: "string" } },
    1,
  );
  const folder = required("DIR", positionals[0]);
  const grades = readRecords<Grade>(join(folder, GRADES_FILE)).filter(({ username }) => username);
  const github = connect(io, OVER_AN_HOUR);
  const author = await ownLogin(github);

  const counts = { create: 0, update: 0, unchanged: 0, skipped: 0, failed: 0 };
  for (const grade of grades) {
    const place = placeOf(grade, values.org);
    if ("skip" in place) {
      counts.skipped++;
      say(io, `${grade.username}: skipped, since ${place.skip}.`);
      continue;
    }
    try {
      const body = `${MARKER}\n${officialComment(grade, readResult(join(folder, `${resultPath(grade.username)}.json`)), assignment)}`;
      const thread = await threadFor(github, place.repository, place.commit);
      const change = await putComment(
        github,
        thread,
        { marker: MARKER, body, author },
        !values.yes,
      );
      counts[change]++;
      const action =
        change === "unchanged" ? change : values.yes ? `${change}d` : `would ${change}`;
      say(
        io,
        `${grade.username}: ${grade.total} / ${grade.maxScore} on ${thread.name}, ${action}.`,
      );
    } catch (error) {
      if (error instanceof GitHubError && error.isFatal) throw error;
      counts.failed++;
      warn(io, `${grade.username}: not posted. ${messageOf(error)}`);
    }
  }
  const { create, update, unchanged, skipped, failed } = counts;
  say(
    io,
    `${create} new, ${update} changed, ${unchanged} unchanged, ${skipped} skipped, ${failed} failed.`,
  );
  if (!values.yes) say(io, "Nothing was posted. Add --yes to post.");
  return failed > 0 ? 1 : 0;
}

function placeOf(
  grade: Grade,
  org: string | undefined,
): { repository: string; commit: string } | { skip: string } {
  const { repository: name, version } = grade;
  if (grade.total === null) return { skip: `there is no grade (${grade.status})` };
  if (grade.onRoster === false) return { skip: "it matches no one on the roster" };
  if (grade.isPublic) return { skip: "the repository is public, and anyone could read the grade" };
  if (!name || !version || !/^\w+$/.test(version.commit))
    return { skip: "no repository and commit are known" };
  if (!name.includes("/") && !org) return { skip: "a clone needs --org" };
  const repository = name.includes("/") ? name : `${org}/${name}`;
  const isInOrg = !org || repository.toLowerCase().startsWith(`${org.toLowerCase()}/`);
  if (!isInOrg || !/^[\w-]+\/\w[\w.-]*$/.test(repository))
    return { skip: `${repository} is not a repository of ${org ?? "the class"}` };
  return { repository, commit: version.commit };
}

/** The Feedback pull request, or else the oldest open one, so that a second run finds the same. */
async function threadFor(github: GitHub, repository: string, commit: string): Promise<Thread> {
  const pulls = await github.list<PullRequest>(
    `/repos/${repository}/pulls?state=all`,
    "pull-requests: read",
  );
  pulls.sort(
    (a, b) => Number(b.state === "open") - Number(a.state === "open") || a.number - b.number,
  );
  const pull =
    pulls.find(({ base }) => base.ref === "feedback") ??
    pulls.find(({ state }) => state === "open");
  return pull ? pullRequestThread(repository, pull.number) : commitThread(repository, commit);
}
