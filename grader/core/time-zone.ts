// Times on the clocks of the course's zone, and never of the machine's.

import { orNull } from "./errors";

const formats = new Map<string, Intl.DateTimeFormat>();

/** What the zone's clocks show at an instant, as if that were UTC. */
export function localTime(instant: number, timeZone: string): number {
  const n = "numeric";
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en-US", {
      timeZone,
      hourCycle: "h23",
      year: n,
      month: n,
      day: n,
      hour: n,
      minute: n,
      second: n,
    });
  formats.set(timeZone, format);
  const part = Object.fromEntries(
    format.formatToParts(instant).map(({ type, value }) => [type, Number(value)]),
  );
  return Date.UTC(part.year, part.month - 1, part.day, part.hour, part.minute, part.second);
}

export function showTime(time: number | string, timeZone: string): string {
  const instant = new Date(time).getTime();
  const text = new Date(localTime(instant, timeZone)).toISOString().slice(0, 19).replace("T", " ");
  return `${text} (${timeZone})`;
}

export function isTimeZone(name: string): boolean {
  return orNull(() => localTime(0, name)) !== null;
}
