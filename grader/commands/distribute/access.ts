// Who may push to a student's repository. No one's access is ever taken away.

import { unless } from "../../github/client";
import type { RemoteRepository } from "./repository";
import { ADMINISTRATION, type Needs } from "./step";

interface Collaborator {
  login: string;
  permissions?: { push?: boolean };
}

interface Invitation {
  invitee: { login: string } | null;
  expired?: boolean;
}

export async function accessNeeds(
  repository: RemoteRepository,
  accounts: string[],
): Promise<Needs> {
  const { github, path } = repository;
  const collaborators = await github.list<Collaborator>(
    `${path}/collaborators?affiliation=direct`,
    "metadata: read",
  );
  const collaboratorNamed = (account: string): Collaborator | undefined =>
    collaborators.find(({ login }) => login.toLowerCase() === account);
  const sent = accounts.every(collaboratorNamed)
    ? []
    : await github.list<Invitation>(`${path}/invitations`, ADMINISTRATION);

  const notes: string[] = [];
  const uninvited: string[] = [];
  for (const account of accounts) {
    const collaborator = collaboratorNamed(account);
    const invitation = sent.find(({ invitee }) => invitee?.login.toLowerCase() === account);
    if (collaborator) {
      // Staff close an assignment in this way.
      if (collaborator.permissions?.push === false)
        notes.push(`${account} can only read it, and that stays`);
    } else if (invitation?.expired) {
      notes.push(
        `the invitation to ${account} has lapsed; cancel it under Settings > Collaborators and teams, and run this again`,
      );
    } else if (invitation) {
      notes.push(`the invitation to ${account} is still open`);
    } else {
      uninvited.push(account);
    }
  }
  const needs = await invitations(repository, uninvited);
  return { ...needs, notes: [...notes, ...needs.notes] };
}

/** A step for each of these accounts that GitHub knows. */
export async function invitations(
  { github, path }: RemoteRepository,
  accounts: string[],
): Promise<Needs> {
  const needs: Needs = { steps: [], notes: [] };
  for (const account of accounts) {
    const isName = /^[a-z\d][\w-]*$/.test(account);
    const user =
      isName && (await unless([404], github.get<{ type: string }>(`/users/${account}`, "none")));
    if (user && user.type === "User") {
      const take = (): Promise<void> =>
        github.write(
          "PUT",
          `${path}/collaborators/${account}`,
          { permission: "push" },
          ADMINISTRATION,
        );
      needs.steps.push({ what: `invite ${account}`, writes: 1, take });
    } else {
      needs.notes.push(`GitHub has no account "${account}"; mend the roster`);
    }
  }
  return needs;
}
