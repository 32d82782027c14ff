// Which GitHub accounts the roster vouches for. Inviting a wrong name could let a stranger in.

import { InputError } from "../../core/errors";
import { readPeople, readRoster, studentIn, studentRows, type People } from "../../course/roster";

/** The manual's own columns. An LMS's export with a Username always has others, or spells them otherwise. */
const OWN_COLUMNS = ["username", "name", "id", "email", "repository", "marker", "section"];

export interface Teams {
  /** The accounts of each repository, by its name. */
  teams: Map<string, string[]>;
  /** A line for each row that has no account. */
  unlinked: string[];
}

export function readTeams(path: string, prefix: string): Teams {
  // Refuses what no other command would take, such as a doubled row.
  readRoster(path);
  const sheet = readPeople(path);
  if (!namesGitHubAccounts(sheet)) {
    throw new InputError(
      `${path} does not say which GitHub account is whose, and a login or an LMS's username could be a stranger's there. Give it a column github_username.`,
    );
  }

  const found: Teams = { teams: new Map(), unlinked: [] };
  for (const row of studentRows(sheet)) {
    const { username, name, email, id, repository } = studentIn(sheet, row);
    if (!username) {
      found.unlinked.push(`${sheet.where(row)}: ${name || email || id} has no GitHub account.`);
      continue;
    }
    if (repository && !/^\w[\w.-]{0,99}$/.test(repository)) {
      sheet.refuse(row, `"${repository}" cannot be the name of a repository`);
    }
    const home = repository || prefix + username;
    found.teams.set(home, [...(found.teams.get(home) ?? []), username]);
  }
  return found;
}

function namesGitHubAccounts(sheet: People): boolean {
  const headers = sheet.header.map((name) => name.trim()).filter(Boolean);
  return (
    sheet.has("username") &&
    (/git.?hub/i.test(sheet.header[sheet.indexOf("username")]) ||
      // Classroom 50's.
      headers.includes("github_id") ||
      (headers.includes("username") && headers.every((name) => OWN_COLUMNS.includes(name))))
  );
}
