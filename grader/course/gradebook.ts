// grades.csv, and the import files that need no export to start from.

import { formatCsv, type Cell } from "./csv";
import type { GradedStudent } from "./official-grade";

export function gradesCsv(all: GradedStudent[], stageIds: string[]): string {
  const columns: [string, (it: GradedStudent) => Cell | undefined][] = [
    ["username", ({ grade }) => grade.username],
    ["name", ({ student }) => student?.name],
    ["id", ({ student }) => student?.id],
    ["email", ({ student }) => student?.email],
    ["status", ({ grade }) => grade.status],
    ["score", ({ grade }) => grade.total],
    ["max_score", ({ grade }) => grade.maxScore],
    ["raw_score", ({ grade }) => grade.rawScore],
    ...stageIds.map((id): [string, (it: GradedStudent) => Cell | undefined] => [
      `stage_${id}`,
      ({ result }) => result.stages.find((stage) => stage.id === id)?.score,
    ]),
    ["days_late", ({ grade }) => grade.daysLate],
    ["penalty", ({ grade }) => grade.penalty],
    ["adjustment", ({ grade }) => grade.adjustment],
    ["adjustment_reason", ({ grade }) => grade.adjustmentReason],
    ["commit", ({ version }) => version?.commit],
    ["pushed_at", ({ version }) => version?.pushedAt],
    ["committed_at", ({ version }) => version?.committedAt],
    ["mistake", ({ result }) => result.mistake?.id],
    ["notes", ({ grade }) => grade.notes.join(" ")],
  ];
  const rows = all.map((it) => columns.map(([, cellOf]) => cellOf(it) ?? null));
  return formatCsv([columns.map(([name]) => name), ...rows]);
}

export interface Target {
  /** The assignment's column. */
  column: string;
  /** Its points in the gradebook, if they are not ours. */
  outOf: number | undefined;
}

export function scaled({ grade }: GradedStudent, outOf = grade.maxScore): number {
  return Number((((grade.total ?? 0) * outOf) / grade.maxScore).toFixed(2));
}

/** Moodle gives up on a whole file if one grade is out of range. */
export function forMoodle(it: GradedStudent, outOf = it.grade.maxScore): number {
  return Math.min(scaled(it, outOf), outOf);
}

/** An empty cell would wipe a grade, and an unknown student would stop the import. */
function importable(all: GradedStudent[]): GradedStudent[] {
  return all.filter(({ grade }) => grade.total !== null && grade.onRoster !== false);
}

export function newCanvasCsv(all: GradedStudent[], { column, outOf }: Target): string {
  return formatCsv([
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column],
    ["    Points Possible", "", "", "", "", outOf ?? all[0].grade.maxScore],
    ...importable(all).map((it) => {
      const { name = "", canvasId = "", id = "", login = "", email = "" } = it.student ?? {};
      return [
        name,
        canvasId,
        id === email ? "" : id,
        login || email || (id ? "" : it.grade.username),
        "",
        scaled(it, outOf),
      ];
    }),
  ]);
}

export function newMoodleCsv(all: GradedStudent[], { column, outOf }: Target): string {
  return formatCsv([
    ["Email address", "ID number", "Username", column],
    ...importable(all).map((it) => [
      it.student?.email ?? "",
      it.student?.id ?? "",
      it.student?.login || it.grade.username,
      forMoodle(it, outOf),
    ]),
  ]);
}
