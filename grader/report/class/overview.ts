// The top of the class report: how the class did, and what to reteach.

import type { Assignment } from "../../engine/assignment";
import { plural } from "../../engine/values";
import type { Grade } from "../../core/records";
import type { Comparison, Result } from "../../core/result";
import { html, type Html } from "./html";

export interface Reported {
  name: string;
  grade: Grade;
  result: Result;
  /** The student's file. */
  text: string;
}

export interface Group {
  title: string;
  members: Reported[];
}

const BINS = 10;
const GROUPS_IN_VIEW = 6;

/** Students who give the very same wrong answers, the largest group first. */
export function mistakeGroups(all: Reported[]): Group[] {
  const byAnswers = new Map<string, Reported[]>();
  for (const it of all) {
    const key = it.result.wrongAnswers ?? it.result.mistake?.id;
    if (key) byAnswers.set(key, [...(byAnswers.get(key) ?? []), it]);
  }
  let unnamed = 0;
  return [...byAnswers.values()]
    .sort((a, b) => b.length - a.length)
    .map((members) => ({
      title: members[0].result.mistake?.name ?? `Unnamed mistake ${++unnamed}`,
      members,
    }));
}

export function figures(all: Reported[]): Html {
  const totals = all.flatMap(({ grade }) => grade.total ?? []).sort((a, b) => a - b);
  const middle = (totals.length - 1) / 2;
  const median =
    totals.length > 0
      ? Number(((totals[Math.floor(middle)] + totals[Math.ceil(middle)]) / 2).toFixed(2))
      : "–";
  const count = (test: (grade: Grade) => boolean): number =>
    all.filter(({ grade }) => test(grade)).length;
  const problems: [string, number][] = [
    ["grader errors", count(({ status }) => status === "grader-error")],
    ["not on the roster", count(({ onRoster }) => onRoster === false)],
  ];
  const shown = [
    ["students", all.length],
    [`median, of ${all[0].grade.maxScore}`, median],
    ["with full marks", count(({ rawScore, maxScore }) => rawScore === maxScore)],
    ["late", count(({ daysLate }) => daysLate > 0)],
    ["not started", count(({ status }) => status === "not-started")],
    ["missing", count(({ status }) => status === "missing")],
    ...problems.filter(([, number]) => number > 0),
  ];
  return html`<ul class="figures">
    ${shown.map(([label, value]) => html`<li><b>${value}</b> ${label}</li>`)}
  </ul>`;
}

function bars(caption: string, rows: { label: string; share: number; value: string }[]): Html {
  const row = ({ label, share, value }: (typeof rows)[number]): Html =>
    html`<tr>
      <th scope="row">${label}</th>
      <td class="bar"><span style="width: ${(100 * share).toFixed(1)}%"></span></td>
      <td class="number">${value}</td>
    </tr>`;
  return html`<section class="card">
    <h3>${caption}</h3>
    <table class="bars">
      ${rows.map(row)}
    </table>
  </section>`;
}

export function distribution(all: Reported[]): Html {
  const counts = new Array<number>(BINS + 1).fill(0);
  for (const { total, maxScore } of all.map(({ grade }) => grade)) {
    if (total !== null) counts[Math.min(BINS, Math.floor((BINS * total) / maxScore))]++;
  }
  const rows = counts.map((count, bin) => ({
    label: bin === BINS ? "100%" : `${10 * bin}–${10 * bin + 9}%`,
    share: count / Math.max(1, ...counts),
    value: String(count),
  }));
  return bars("Scores", rows.reverse());
}

export function passRates(all: Reported[]): Html {
  const graded = all.map(({ result }) => result.stages).filter((stages) => stages.length > 0);
  const rows = (graded[0] ?? []).map(({ id, title }) => {
    const passed = graded.filter((stages) =>
      stages.some((it) => it.id === id && it.state === "passed"),
    ).length;
    return {
      label: `${id} ${title}`,
      share: passed / graded.length,
      value: `${Math.floor((100 * passed) / graded.length)}%`,
    };
  });
  return bars(`Full marks by stage, of ${plural(graded.length, "submission")}`, rows);
}

export function toReteach(groups: Group[], assignment: Assignment): Html {
  if (groups.length === 0) return html`<p>No submission gives wrong answers.</p>`;
  const cards = groups.map(({ title, members }, index) => {
    const { failures, mistake } = members[0].result;
    const { call, comparison } = failures.findLast((it) => it.comparison) ?? {};
    return html`<article class="card">
      <h3>${title}</h3>
      ${call ? html`<p><code>${call}</code></p>` : []}
      ${comparison ? example(comparison, assignment) : []}
      ${mistake ? html`<p>${mistake.question}</p>` : []}
      <button type="button" data-group="${index}">Show ${plural(members.length, "student")}</button>
    </article>`;
  });
  const rest = cards.splice(GROUPS_IN_VIEW);
  const more = html`<details>
    <summary>${plural(rest.length, "smaller group")}</summary>
    <div class="groups">${rest}</div>
  </details>`;
  return html`<div class="groups">${cards}</div>
    ${rest.length > 0 ? more : []}`;
}

function example(comparison: Comparison, { draw }: Assignment): Html {
  const { expected, actual } = comparison;
  const rows = draw(comparison)?.map(
    ({ label, cells }) =>
      html`<dt>${label}</dt>
        <dd>
          ${cells.map(({ text, colour = "" }) => html`<span class="tile ${colour}">${text}</span>`)}
        </dd>`,
  );
  const plain = html`<dt>expected</dt>
    <dd><code>${expected || "(empty)"}</code></dd>
    <dt>theirs</dt>
    <dd><code>${actual || "(empty)"}</code></dd>`;
  return html`<dl>${rows ?? plain}</dl>`;
}
