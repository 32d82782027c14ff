// All the repositories of one assignment, and what each needs to match the roster and the release.

import { InputError, messageOf } from "../../core/errors";
import { descriptionOf } from "../../course/repositories";
import { GitHubError, type GitHub } from "../../github/client";
import type { Given } from "./given-files";
import { newPublication, publicationNeeds, releasesOf, type Publication } from "./published";
import { RemoteRepository } from "./repository";
import type { Needs } from "./step";
import { newRepository, repositoryNeeds } from "./student-repository";

export interface Wanted {
  org: string;
  /** With its hyphen. */
  prefix: string;
  /** The path of the student's own file. */
  work: string;
  template: Map<string, Buffer>;
  grader: { name: string; ref: string; files: Map<string, Buffer> } | null;
  /** The GitHub accounts of each student's repository, by its name. */
  teams: Map<string, string[]>;
}

export interface Job extends Needs {
  name: string;
  /** The template and the grader, without which no student's repository works. */
  isShared: boolean;
  /** Why nothing can be done for it. */
  problem?: string;
}

interface Existing {
  name: string;
  description: string | null;
  private: boolean;
  archived?: boolean;
  is_template?: boolean;
}

/** Reads only. The jobs are to be done in their order. */
export async function planDistribution(
  github: GitHub,
  wanted: Wanted,
  onPlanned: () => void,
): Promise<Job[]> {
  const { org, prefix, grader } = wanted;
  const all = await github.list<Existing>(`/orgs/${org}/repos`, "metadata: read").catch((error) => {
    throw error instanceof GitHubError && [401, 403, 404].includes(error.status)
      ? new InputError(error.message)
      : error;
  });
  const existing = new Map(all.map((it) => [it.name.toLowerCase(), it]));
  const remote = (name: string): RemoteRepository =>
    new RemoteRepository(github, org, existing.get(name.toLowerCase())?.name ?? name);

  async function job(
    name: string,
    description: string,
    needs: (found?: Existing) => Promise<Needs>,
  ): Promise<Omit<Job, "isShared">> {
    const found = existing.get(name.toLowerCase());
    try {
      if (found) refuseIfNotOurs(found, description);
      return { name, ...(await needs(found)) };
    } catch (error) {
      if (error instanceof GitHubError && error.isFatal) throw error;
      return { name, steps: [], notes: [], problem: messageOf(error) };
    }
  }

  const template = remote(`${prefix}template`);
  const publications: Publication[] = [
    ...(grader
      ? [
          {
            ...grader,
            repository: remote(grader.name),
            description: descriptionOf("The grader", prefix),
          },
        ]
      : []),
    {
      repository: template,
      description: descriptionOf("The template", prefix),
      files: wanted.template,
    },
  ];
  const jobs: Job[] = [];
  for (const publication of publications) {
    const { repository, description } = publication;
    const planned = await job(repository.name, description, async (found) =>
      found
        ? publicationNeeds(publication, found.is_template === true)
        : newPublication(publication),
    );
    if (planned.problem) throw new InputError(`${org}/${repository.name}: ${planned.problem}`);
    jobs.push({ ...planned, isShared: true });
  }

  const isPublished = existing.has(template.name.toLowerCase());
  const given: Given = {
    files: wanted.template,
    work: wanted.work,
    releases: isPublished ? await releasesOf(template) : new Map(),
  };
  const { steps } = jobs[jobs.length - 1];
  const last = steps.pop();
  if (last) {
    // The students' commits name the version that has just been published.
    const take = async (): Promise<void> => {
      await last.take();
      given.releases = await releasesOf(template);
    };
    steps.push({ ...last, take });
  }

  for (const [name, accounts] of wanted.teams) {
    const team = {
      repository: remote(name),
      description: descriptionOf("A student's copy", prefix),
      accounts,
    };
    const planned = await job(name, team.description, (found) =>
      found ? repositoryNeeds(team, given) : newRepository(team, template, given),
    );
    jobs.push({ ...planned, isShared: false });
    onPlanned();
  }
  return jobs;
}

function refuseIfNotOurs(
  { description, archived, private: isPrivate }: Existing,
  ours: string,
): void {
  if (description !== ours) {
    throw new Error(
      `It was not made by distribute, so it is left alone. If it was, give it back the description "${ours}".`,
    );
  }
  if (!isPrivate) throw new Error("It is public, so nothing is written to it. Make it private.");
  if (archived) throw new Error("It is archived, so nothing can be written to it.");
}
