// report.html: one file that needs nothing else, and may load nothing else.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { readText, ROOT } from "../../core/files";
import { codeOf } from "../../core/scripts";
import type { Assignment } from "../../engine/assignment";
import { textReport } from "../text";
import type { PageData } from "./browser";
import { Html, html } from "./html";
import {
  distribution,
  figures,
  mistakeGroups,
  passRates,
  toReteach,
  type Group,
  type Reported,
} from "./overview";

export function classPage(all: Reported[], assignment: Assignment): string {
  const groups = mistakeGroups(all);
  const script = `const exports = {};\n${codeOf("grader/report/class/browser")}`;
  const hash = createHash("sha256").update(script).digest("base64");
  const data = JSON.stringify(dataFor(all, groups, assignment)).replaceAll("<", "\\u003c");
  // prettier-ignore
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${assignment.title}: class report</title>
<style>${new Html(readText(join(ROOT, "grader/report/class/page.css")))}</style>
</head>
<body>
<main>
<h1>${assignment.title}: class report</h1>
${figures(all)}
<div class="charts">${distribution(all)}${passRates(all)}</div>
<h2>What to reteach</h2>
<p class="quiet">The students in a group give the same wrong answers in every case.</p>
${toReteach(groups, assignment)}
<h2>Students</h2>
<p class="controls">
<label>Search <input id="search" type="search" placeholder="name, status or mistake"></label>
<button type="button" id="everyone" hidden>Show everyone</button>
<span id="count" role="status" class="quiet"></span>
</p>
<div class="card scrolls"><table id="students"><thead></thead><tbody></tbody></table></div>
<p><button type="button" id="more" hidden>Show more</button></p>
</main>
<dialog aria-labelledby="who"><form method="dialog"><button>Close</button></form><h2 id="who"></h2><div id="detail"></div></dialog>
<script type="application/json" id="data">${new Html(data)}</script>
<script>${new Html(script)}</script>
</body>
</html>
`.markup;
}

function dataFor(all: Reported[], groups: Group[], assignment: Assignment): PageData {
  const stageIds =
    all.find(({ result }) => result.stages.length > 0)?.result.stages.map(({ id }) => id) ?? [];
  const groupOf = new Map(groups.flatMap(({ members }, index) => members.map((it) => [it, index])));
  // Most lines are the starter's. Storing each once keeps a large class's page small.
  const lines = new Map<string, number>();
  const indexed = (text: string): number[] =>
    text.split("\n").map((line) => lines.get(line) ?? lines.set(line, lines.size).size - 1);

  const students = all.map((it): PageData["students"][number] => {
    const { name, grade, result, text } = it;
    const { version } = grade;
    const group = groupOf.get(it) ?? null;
    const stageScores = stageIds.map(
      (id) => result.stages.find((stage) => stage.id === id)?.score ?? null,
    );
    const facts = [
      grade.total === null ? "" : `Total: ${grade.total} / ${grade.maxScore}`,
      grade.daysLate > 0 ? `Days late: ${grade.daysLate}, which cost ${grade.penalty}` : "",
      grade.adjustment === 0 ? "" : `Adjustment: ${grade.adjustment}, ${grade.adjustmentReason}`,
      version
        ? `Commit ${version.commit}, dated ${version.committedAt ?? "unknown"}, pushed ${version.pushedAt ?? "unknown"}`
        : "",
      ...grade.notes,
    ];
    const remark = [group === null ? "" : groups[group].title, ...grade.notes].join(" ").trim();
    return {
      cells: [
        grade.username || "(no username)",
        name,
        grade.status.replace("-", " "),
        grade.total,
        ...stageScores,
        grade.daysLate || null,
        remark,
      ],
      group,
      facts: facts.filter(Boolean),
      writing: result.writing,
      feedback: indexed(textReport(result, assignment)),
      code: text === "" ? [] : indexed(text),
    };
  });
  return {
    columns: ["Username", "Name", "Status", "Total", ...stageIds, "Days late", "Remarks"],
    groups: groups.map(({ title }) => title),
    students,
    lines: [...lines.keys()],
  };
}
