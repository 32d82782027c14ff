import { InputError } from "../core/errors";
import type { Adjustment } from "./adjustments";
import type { Handin } from "./handins";
import type { Entry } from "./official-grade";
import type { Student } from "./roster";

/** Everyone on the roster, and then every handin that matches no one. */
export function enrol(
  roster: Student[],
  handins: Handin[],
  adjustments: Map<string, Adjustment>,
): Entry[] {
  const byUsername = new Map(handins.map((handin) => [handin.username, handin]));
  const listed = new Set(roster.map(({ username }) => username));
  for (const [username, { where }] of adjustments) {
    if (!listed.has(username) && !byUsername.has(username)) {
      throw new InputError(`${where}: there is no student "${username}".`);
    }
  }
  const entry = (username: string, student?: Student): Entry => ({
    student,
    handin: byUsername.get(username),
    adjustment: adjustments.get(username),
  });
  return [
    ...roster.map((student) => entry(student.username, student)),
    ...handins
      .filter(({ username }) => !listed.has(username))
      .map(({ username }) => entry(username)),
  ];
}
