// The deadline, what lateness costs, and which answers are marked by hand.

import { InputError } from "../core/errors";
import type { Settings } from "../core/settings";
import { isTimeZone, showTime } from "../core/time-zone";
import type { Assignment, Question } from "../engine/assignment";
import { DAY, parseDeadline } from "./dates";

export interface Rules {
  /** The last millisecond that is on time. */
  deadline: number | null;
  timeZone: string;
  percentPerDay: number;
  /** Work that is later than this earns nothing. */
  maxDays: number | null;
}

export interface ScoredQuestion extends Question {
  maxPoints: number;
}

export function readRules({ path, course }: Settings): Rules {
  const { deadline = null, latePenalty } = course;
  if (deadline !== null && !course.timeZone)
    throw new InputError(`${path}: "deadline" needs a "timeZone", such as "America/New_York".`);
  const timeZone = course.timeZone ?? "UTC";
  if (!isTimeZone(timeZone)) {
    throw new InputError(
      `${path}: "timeZone" must be a name like "America/New_York", but is "${timeZone}".`,
    );
  }
  return {
    deadline: deadline === null ? null : parseDeadline(deadline, timeZone, `${path}, "deadline"`),
    timeZone,
    percentPerDay: latePenalty?.percentPerDay ?? 0,
    maxDays: latePenalty?.maxDays ?? null,
  };
}

/** The written answers that earn points, in the assignment's order. */
export function scoredQuestions(
  { path, course: { byHand } }: Settings,
  { questions }: Assignment,
): ScoredQuestion[] {
  const keys = questions.map(({ key }) => key);
  const unknown = Object.keys(byHand ?? {}).find((key) => !keys.includes(key));
  if (unknown !== undefined) {
    throw new InputError(
      `${path}: "byHand" has the unknown key "${unknown}"; use ${keys.join(", ") || "none"}.`,
    );
  }
  return questions
    .map((question) => ({ ...question, maxPoints: byHand?.[question.key] ?? 0 }))
    .filter(({ maxPoints }) => maxPoints > 0);
}

/** An extension never brings a deadline forward. */
export function deadlineWith(
  { deadline }: Rules,
  extension: number | null | undefined,
): number | null {
  return deadline === null ? null : Math.max(deadline, extension ?? deadline);
}

/** Every 24 hours that have begun count, whatever the clocks do in between. */
export function daysLate(deadline: number | null, time: string | null | undefined): number {
  return deadline === null || !time
    ? 0
    : Math.max(0, Math.ceil((Date.parse(time) - deadline) / DAY));
}

export function isTooLate({ maxDays }: Rules, days: number): boolean {
  return maxDays !== null && days > maxDays;
}

/** Rounded down, in the student's favour. */
export function penaltyFor(rules: Rules, score: number, days: number): number {
  const percent = isTooLate(rules, days) ? 100 : rules.percentPerDay * days;
  return percent >= 100 ? score : Math.floor((score * percent) / 100 + 1e-9);
}

export function describeRules({ deadline, timeZone, percentPerDay, maxDays }: Rules): string {
  if (deadline === null) return "Your instructor will tell you the deadline.";
  const due = `**The deadline is ${showTime(deadline, timeZone)}.** What counts is when GitHub gets your push, not when you commit.`;
  if (maxDays === 0) return `${due} A later push does not count.`;
  const cost =
    percentPerDay > 0
      ? `A late push loses ${percentPerDay}% of its score for each 24 hours that have begun since then.`
      : "A late push loses nothing.";
  const limit = maxDays === null ? "" : ` After ${maxDays * 24} hours it does not count.`;
  return `${due}\n${cost}${limit}\nThe last push of a late day counts instead only if it scores more after its penalty, so a late push never lowers your grade.`;
}
