// Which pushes matter. `collect` fetches what these rules ask for, and `class` grades it.

import type { History, Push } from "../core/collection";
import { daysLate, isTooLate, type Rules } from "./rules";

/** The rules as they apply to one student. */
export interface Terms {
  rules: Rules;
  deadline: number | null;
  /** The id of the commit that the staff have pinned, or its start. */
  pinned: string | null;
}

const EARLIER_VERSIONS = 2;
/** Each look at a commit costs a request, and a script can push without end. */
const MOST_LOOKS = 50;

export function canCount({ rules, deadline }: Terms, at: string | null): boolean {
  return !isTooLate(rules, daysLate(deadline, at));
}

/**
 * The last push on time and the last of each late day, oldest first. One that did not change the
 * file is left out: it can only be later, and no better.
 */
export async function countingPushes(history: History, terms: Terms): Promise<Push[]> {
  const inTime = history.pushes.filter(({ at }) => canCount(terms, at));
  const lastOfDay = new Map(inTime.map((push) => [daysLate(terms.deadline, push.at), push]));
  const counting: Push[] = [];
  for (const push of inTime.filter((it) => [...lastOfDay.values()].includes(it))) {
    if (await holdsAnotherFile(history, push, counting.at(-1)))
      counting.push(await studentsOwn(history, push));
  }
  return counting;
}

/** The last push, if it came after the last late day and holds what no counting push does. */
export async function tooLatePush(
  history: History,
  terms: Terms,
  counting: Push[],
): Promise<Push | null> {
  const last = history.pushes.at(-1);
  if (!last || canCount(terms, last.at)) return null;
  const isNew = await holdsAnotherFile(history, last, counting.at(-1));
  return isNew ? studentsOwn(history, last) : null;
}

/** The distinct versions that came just before this push, newest first. */
export async function earlierPushes(history: History, push: Push): Promise<Push[]> {
  const seen = new Set([undefined, await history.fileId(push.commit)]);
  const earlier: Push[] = [];
  for (const each of pushesBefore(history, push)) {
    if (earlier.length === EARLIER_VERSIONS) break;
    const id = await history.fileId(each.commit);
    if (!seen.has(id)) earlier.push(each);
    seen.add(id);
  }
  return earlier;
}

/** A commit that was on the branch in time, though no listed push put it there. */
export interface Unlisted {
  commit: string;
  previous: Push | undefined;
  /** Whether it may have been the last of its day. */
  mayCount: boolean;
}

export function unlistedCommits({ pushes }: History, terms: Terms): Unlisted[] {
  return pushes.flatMap(({ unlisted: commit, at }, i) => {
    const previous: Push | undefined = pushes[i - 1];
    const mayCount = daysLate(terms.deadline, at) > daysLate(terms.deadline, previous?.at);
    return commit && canCount(terms, previous?.at ?? null) ? [{ commit, previous, mayCount }] : [];
  });
}

async function holdsAnotherFile(history: History, push: Push, other?: Push): Promise<boolean> {
  const id = await history.fileId(push.commit);
  return !other || id !== (await history.fileId(other.commit));
}

/** Steps back over the staff's commits. One that changes the file is the student's, whatever it says. */
async function studentsOwn(history: History, push: Push): Promise<Push> {
  for (const previous of pushesBefore(history, push)) {
    if (!(await history.isGiven(push.commit)) || (await holdsAnotherFile(history, push, previous)))
      break;
    push = previous;
  }
  return push;
}

function pushesBefore({ pushes }: History, push: Push): Push[] {
  return pushes.slice(0, pushes.indexOf(push)).reverse().slice(0, MOST_LOOKS);
}
