// The deadline and what lateness costs.

import { InputError } from "../core/errors";
import { isRecord } from "../core/files";
import type { Settings } from "../core/settings";
import { isTimeZone, showTime } from "../core/time-zone";
import { DAY, parseDeadline } from "./dates";

export interface Rules {
  /** The last millisecond that is on time. */
  deadline: number | null;
  timeZone: string;
  percentPerDay: number;
  /** Work that is later than this earns nothing. */
  maxDays: number | null;
}

export function readRules({ path, course }: Settings): Rules {
  function refuse(problem: string): never {
    throw new InputError(`${path}: ${problem}.`);
  }
  const { deadline = null, timeZone = null } = course;
  if (deadline !== null && typeof deadline !== "string")
    refuse('"deadline" must be null, or text like "2027-02-05 23:59"');
  if (deadline !== null && timeZone === null)
    refuse('"deadline" needs a "timeZone", such as "America/New_York"');
  const zone = timeZone ?? "UTC";
  if (typeof zone !== "string" || !isTimeZone(zone)) {
    refuse(`"timeZone" must be a name like "America/New_York", but is ${JSON.stringify(zone)}`);
  }

  const penalty = course.latePenalty ?? {};
  const form = '"latePenalty" must look like { "percentPerDay": 10, "maxDays": 3 }';
  if (!isRecord(penalty)) refuse(form);
  const { percentPerDay = 0, maxDays = null, ...unknown } = penalty;
  if (Object.keys(unknown).length > 0) refuse(form);
  if (typeof percentPerDay !== "number" || percentPerDay < 0 || percentPerDay > 100) {
    refuse('"percentPerDay" must be a number from 0 to 100');
  }
  if (
    maxDays !== null &&
    (typeof maxDays !== "number" || !Number.isInteger(maxDays) || maxDays < 0)
  ) {
    refuse('"maxDays" must be a whole number, or null for no limit');
  }
  const instant = deadline === null ? null : parseDeadline(deadline, zone, `${path}, "deadline"`);
  return { deadline: instant, timeZone: zone, percentPerDay, maxDays };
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
