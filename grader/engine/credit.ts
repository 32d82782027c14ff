// How much a check earns that did not pass, and how a stage turns that into whole points.

import { sum } from "../core/numbers";
import type { Reply } from "../core/probe";
import type { Case, CaseList, Check } from "./check";
import type { Examiner } from "./examiner";
import { listsOf } from "./judging";

/** So many failed cases show whether a second chance is worth a whole list's time. */
const SAMPLE = 12;

/** From 0 to 1, for a check that earns in proportion. */
export async function shareRight(check: Check, examiner: Examiner): Promise<number> {
  const lists = listsOf(check);
  let right = 0;
  for (const cases of lists) right += await countRight(check, cases, examiner);
  const { luck = 0 } = check;
  return Math.max(0, (right / sum(lists.map(({ length }) => length)) - luck) / (1 - luck));
}

/** How far code gets before a limit stops it depends on the machine, so none of that counts. */
const wasStopped = ({ fault }: Reply): boolean => fault !== null && fault.kind !== "threw";

async function countRight(check: Check, cases: CaseList, examiner: Examiner): Promise<number> {
  const reply = await examiner.replyTo(check.probe, cases);
  if (wasStopped(reply)) return 0;
  const failing = examiner.judging.failing(check, cases, reply);
  const failed: number[] = [];
  for (let i = 0; i < cases.length; i++) if (failing[i] !== 0) failed.push(i);
  const right = cases.length - failed.length;
  if (failed.length === 0 || !check.secondChance) return right;

  const { probe } = check.secondChance;
  const length = Math.min(SAMPLE, failed.length);
  const sample = Array.from(
    { length },
    (_, i) => cases.at(failed[Math.floor(((i + 0.5) * failed.length) / length)]) as Case,
  );
  const tried = await examiner.replyTo(probe, sample);
  const crashes = examiner.judging.answersOf(tried).filter((answer) => answer === null).length;
  // Throwing is slow, and code that mostly throws has earned little.
  if (tried.fault || (crashes / length) * failed.length > cases.length / 2) return right;
  // After a throw, the cases that were never reached deserve their turn in any event.
  if (!reply.fault && !examiner.judging.failing(check, sample, tried).includes(0)) return right;

  const again = await examiner.replyTo(probe, cases);
  if (again.fault) return right;
  const failingAgain = examiner.judging.failing(check, cases, again);
  return right + failed.filter((i) => failingAgain[i] === 0).length;
}

export interface Earning {
  points: number;
  share: number;
  hasPassed: boolean;
}

/**
 * Rounds down once, over the stage, and hands the spare points to the largest fractions. A stage
 * with a check that has not passed never gets all of its points.
 */
export function wholeScores(earnings: Earning[]): number[] {
  // A third of three points is one point, whatever floating point makes of it.
  const exact = earnings.map(({ points, share }) => points * share + 1e-9);
  const most = sum(earnings.map(({ points }) => points)) - Number(earnings.some(isFailed));
  const scores = earnings.map((it, i) =>
    isFailed(it) ? Math.min(Math.floor(exact[i]), it.points - 1) : it.points,
  );
  const spare = Math.min(Math.floor(sum(exact)), most) - sum(scores);
  const fraction = (i: number): number => exact[i] - scores[i];
  const claimants = [...earnings.keys()]
    .filter((i) => isFailed(earnings[i]))
    .sort((a, b) => fraction(b) - fraction(a));
  for (const i of claimants.slice(0, spare)) scores[i]++;
  return scores;
}

const isFailed = ({ hasPassed }: Earning): boolean => !hasPassed;
