// Lists the repositories to collect, and finds out whether the token can read them.

import { say, warn, type Io } from "../../cli/command";
import { InputError } from "../../core/errors";
import { descriptionOf, leftOut, sortRepositories, type Naming } from "../../course/repositories";
import { GitHubError, type GitHub } from "../../github/client";
import { checkAccess, type Repository } from "./listing";

export async function findRepositories(
  github: GitHub,
  org: string,
  naming: Naming,
  io: Io,
): Promise<{ wanted: Map<string, Repository>; all: Repository[] }> {
  const address = `/orgs/${encodeURIComponent(org)}/repos`;
  const all = await asInput(github.list<Repository>(address, "metadata: read"));
  const { wanted, left } = sortRepositories(all, naming);
  if (wanted.size === 0) {
    throw new InputError(
      `The token sees ${all.length} repositories in ${org}, and none starts with "${naming.prefix}" and is a student's.`,
    );
  }
  await asInput(checkAnyAccess(github, [...wanted.values()]));

  const ours = (["The grader", "The template"] as const).map((it) =>
    descriptionOf(it, naming.prefix),
  );
  const others = left.filter(({ description }) => !ours.includes(description ?? ""));
  if (others.length > 0) say(io, leftOut(others));
  const names = new Set([...wanted.keys(), ...all.map(({ name }) => name.toLowerCase())]);
  for (const { username, repository } of naming.roster) {
    if (repository && !names.has(repository))
      warn(
        io,
        `${username}: the roster names ${repository}, which the token does not see in ${org}.`,
      );
  }
  return { wanted, all };
}

/** One that cannot be reached may be that one's own fault. */
function checkAnyAccess(github: GitHub, [first, ...rest]: Repository[]): Promise<void> {
  return rest
    .slice(0, 2)
    .reduce(
      (tried, next) => tried.catch(() => checkAccess(github, next)),
      checkAccess(github, first),
    );
}

/** Before any work is done, a refusal means a wrong token or a wrong name. */
function asInput<T>(request: Promise<T>): Promise<T> {
  return request.catch((error) => {
    const isRefusal = error instanceof GitHubError && [401, 403, 404].includes(error.status);
    throw isRefusal ? new InputError(error.message) : error;
  });
}
