// When a grade is in doubt. A hold needs evidence, since one that cries wolf will be ignored.

import type { Hold } from "../../../core/grades";
import type { Result } from "../../../core/result";
import type { Terms } from "../../../course/history";
import type { Found } from "../../../submission/choose-file";
import { COLLECT_AGAIN, type Handin, type Lead, type Opened } from "../handins/handin";
import type { Student } from "../student";

type GradeFile = (found: Found) => Promise<Result>;

const UNREAD: Lead = {
  found: null,
  place: "in a file that cannot be read",
  remedy: "run collect again",
};

export function isUntouched({ score, stages }: Result): boolean {
  return score === 0 && stages.every(({ state }) => state === "not-started");
}

/** `counted` is the best of the versions that can count. */
export async function findHold(
  { row, handin, adjustment, unclaimed, terms }: Student,
  opened: Opened,
  counted: Result,
  grade: GradeFile,
): Promise<Hold | null> {
  if (opened.hold) return opened.hold;
  if (row?.repository && !handin) {
    return {
      kind: "failure",
      reason: `The roster names ${row.repository}, which is not among the submissions.`,
      remedy: "Correct the roster, or run collect with --roster.",
    };
  }
  if (adjustment?.accept || terms.pinned) return null;

  const untimed = opened.untimed && (await strongest([opened.untimed], grade));
  if (untimed) return elsewhere(`There is work ${untimed.place}.`, untimed);
  const lack = lackIn(counted);
  if (!lack) return null;

  const leads = await opened.leads().catch(() => [UNREAD]);
  for (const other of unclaimed) leads.push(...(await leadsIn(other, terms)));
  const lead = await strongest(leads, grade);
  if (lead)
    return elsewhere(
      `${lack}, but there ${lead.found ? "is" : "may be"} work ${lead.place}.`,
      lead,
    );
  const reason = `${lack}, and the search for work elsewhere was cut short. ${opened.unseen}`;
  return opened.unseen ? { kind: "failure", reason, remedy: COLLECT_AGAIN } : null;
}

async function leadsIn(other: Handin, terms: Terms): Promise<Lead[]> {
  const place = `in ${other.repository ?? other.name}`;
  const remedy = `put ${other.name} in the roster's column "repository"`;
  const unread = { found: null, place: `${place}, which was not all read`, remedy };
  try {
    const { versions, hold, leads } = await other.open(terms);
    const files = [...versions, ...(await leads())].map(({ found }) => ({ found, place, remedy }));
    return hold ? [...files, unread] : files;
  } catch {
    return [unread];
  }
}

function elsewhere(reason: string, { remedy }: Lead): Hold {
  const choice = `To count it, ${remedy}. Otherwise, give accept in the adjustments.`;
  return { kind: "elsewhere", reason, remedy: choice };
}

/** Null if any of the student's code ran, even if all of it was wrong. */
function lackIn(result: Result): string | null {
  if (result.score === null) return "There is no file to grade";
  if (isUntouched(result)) return "The file that counts is the untouched starter";
  const hasRun = result.stages
    .flatMap(({ checks }) => checks)
    .some(({ outcome }) => !["not-run", "not-found", "not-started"].includes(outcome));
  return hasRun ? null : "The file that counts does not load";
}

/** The first lead with the highest score above 0, or else one whose score cannot be known. */
async function strongest(leads: Lead[], grade: GradeFile): Promise<Lead | null> {
  let best: { lead: Lead; score: number } | null = null;
  let unknown: Lead | null = null;
  for (const lead of leads) {
    const result = lead.found && (await grade(lead.found));
    if (!result || result.status === "grader-error") unknown ??= lead;
    else if (result.score && result.score > (best?.score ?? 0)) {
      const place = `${lead.place}, which scores ${result.score} / ${result.maxScore}`;
      best = { lead: { ...lead, place }, score: result.score };
    }
  }
  return best?.lead ?? unknown;
}
