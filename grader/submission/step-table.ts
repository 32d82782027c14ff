// The steps of a watched file, laid out for 80 columns.

import { MOST_STEPS, type Step } from "./recorder";

const WIDTH = 79;
const STEPS_OF_A_RUNAWAY = 40;
const WIDEST_LOOP = 24;

export function stepTable(all: Step[], hasRunAway: boolean): string[] {
  const steps = all.slice(0, hasRunAway ? STEPS_OF_A_RUNAWAY : MOST_STEPS);
  const width = Math.min(WIDEST_LOOP, Math.max(4, ...steps.map(({ loop }) => loop.length)));
  const row = (line: number | string, loop: string, change: string): string =>
    `  ${String(line).padStart(4)}  ${loop.padEnd(width)}  ${change}`;

  function rowsOf({ line, loop, name, value, whole, isSearch }: Step): string[] {
    if (isSearch) return [row(line, loop, `false each time: ${name}`)];
    const own = row(line, loop, `${name} = ${value}`);
    if (whole === undefined) return [own];
    const both = `${own}, making ${whole}`;
    return both.length <= WIDTH ? [both] : [own, row("", "", `  making ${whole}`)];
  }
  const rows = [
    row("line", "loop", "change"),
    ...steps.flatMap((step, i) => [
      ...(step.owner === steps[i - 1]?.owner ? [] : [`  In ${step.owner}:`]),
      ...rowsOf(step),
    ]),
  ];
  if (all.length > steps.length)
    rows.push(`  … and so on. Those are the first ${steps.length} steps.`);
  return rows.map((each) => (each.length > WIDTH ? `${each.slice(0, WIDTH - 1)}…` : each));
}
