// Whose work is where.

import { InputError } from "../../../core/errors";
import type { Adjustment } from "../../../course/adjustments";
import type { Handin } from "./handin";
import { hasUsername } from "../../../course/repositories";
import type { Student } from "../../../course/roster";

export interface Entry {
  username: string;
  student: Student | undefined;
  handin: Handin | undefined;
  adjustment: Adjustment | undefined;
  /** The others who share the handin. */
  partners: string[];
  /** Handins that no row claims, and whose names have this username or a partner's in them. */
  unclaimed: Handin[];
}

/** Everyone on the roster, and then every handin that matches no one. */
export function enrol(
  roster: Student[],
  all: Handin[],
  adjustments: Map<string, Adjustment>,
): Entry[] {
  const handins = all.filter(({ role }) => role !== "kit");
  const byUsername = new Map(handins.map((handin) => [handin.username, handin]));
  const byName = new Map(all.map((handin) => [handin.name, handin]));
  const listed = new Set(roster.map(({ username }) => username));
  const rows = roster.map((student) => {
    const { username, repository } = student;
    const named = byName.get(repository) ?? byUsername.get(repository);
    return { username, student, handin: repository ? named : byUsername.get(username) };
  });

  const sharing = new Map<Handin | undefined, string[]>();
  for (const { handin, username } of rows.filter(({ handin }) => handin))
    sharing.set(handin, [...(sharing.get(handin) ?? []), username]);
  const rest = handins.filter((handin) => !sharing.has(handin));
  const strays = rest
    .filter(({ role, username }) => role === "student" && !listed.has(username))
    .map((handin) => ({ username: handin.username, student: undefined, handin }));
  if (roster.length > 0 && sharing.size === 0 && strays.length > 0) {
    const example = roster.find(({ username }) => username);
    throw new InputError(
      `No one on the roster matches a submission. The roster has names like "${example?.repository || example?.username || ""}", and the submissions like "${strays[0].username}". Add a column github_username or repository, or give --prefix.`,
    );
  }
  if (roster.length === 0 && strays.length === 0)
    throw new InputError("None of the submissions is a student's.");

  const entries = [...rows, ...strays];
  const known = new Set(entries.map(({ username }) => username));
  for (const [username, { where }] of adjustments)
    if (!known.has(username)) throw new InputError(`${where}: there is no student "${username}".`);

  // Without a roster, each student's handin is claimed by its own row.
  const unclaimed = roster.length > 0 ? rest : rest.filter(({ role }) => role === "spare");
  return entries.map(({ username, student, handin }) => ({
    username,
    student,
    handin,
    adjustment: adjustments.get(username),
    partners: sharing.get(handin)?.filter((other) => other !== username) ?? [],
    unclaimed: unclaimed.filter(
      (it) =>
        it !== handin &&
        (sharing.get(handin) ?? [username]).some((name) =>
          hasUsername(it.username.replace(/^@/, ""), name),
        ),
    ),
  }));
}
