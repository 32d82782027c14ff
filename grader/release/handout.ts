// Writes the settings into the handout.

import { describeRules, readRules } from "../course/rules";
import type { Assignment } from "../engine/assignment";
import { makePlan } from "../engine/points";
import { sum } from "../engine/values";
import { InputError } from "../core/errors";
import { table } from "../report/markup";
import type { Settings } from "../core/settings";
import { read } from "./contents";

export async function handoutFor(assignment: Assignment, settings: Settings): Promise<string> {
  const publicSuite = await assignment.suites.public.load(settings.seed);
  // Refuses settings that do not fit the stages.
  makePlan(assignment, publicSuite, settings);
  const stages = publicSuite.stages.map(({ id, title }) => ({ id, title, ...settings.points[id] }));
  const row = (name: string, seen: number, hidden: number): string[] => [
    name,
    `${seen}`,
    `${hidden}`,
    `${seen + hidden}`,
  ];
  const points = table(
    ["Stage", "Public checks", "Hidden checks", "Points"],
    [
      ...stages.map((stage) => row(`${stage.id} ${stage.title}`, stage.public, stage.hidden)),
      row(
        "All",
        sum(stages.map((stage) => stage.public)),
        sum(stages.map((stage) => stage.hidden)),
      ),
    ],
    ["---", "--:", "--:", "--:"],
  );

  let text = filled(read(assignment.handout), "points", points);
  text = filled(text, "deadline", describeRules(readRules(settings)));
  // The lines of `npm test` that the handout tells the student to expect.
  return text.replace(/^( {2}(\w+) .*? )\d+ \/ \d+( +passed)$/gm, (_, start, id, end) => {
    const seen = settings.points[id]?.public;
    return `${start}${seen} / ${seen}${end}`;
  });
}

function filled(text: string, name: string, content: string): string {
  const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
  const [start, end] = [text.indexOf(open), text.indexOf(close)];
  if (start < 0 || end < start)
    throw new InputError(`The handout needs the lines ${open} and ${close}.`);
  return `${text.slice(0, start)}${open}\n${content}\n\n${text.slice(end)}`;
}
