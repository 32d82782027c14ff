import type { Comparison, Failure, Result } from "../core/result";
import { block, code, prose, table } from "./markup";
import { withoutCommands } from "./plain";
import { comparisonRows, headline, STATE_WORDS, unseenNote } from "./words";

/** GitHub refuses a comment past 65,536 characters. */
const MOST_FEEDBACK = 40_000;
const TILES: Record<string, string> = { G: "🟩", Y: "🟨", "-": "⬜" };
const STATE_SIGNS = {
  passed: "✅",
  failed: "❌",
  unfinished: "✏️",
  "not-started": "⚪",
  "not-run": "⚪",
};

export function markdownReport(
  result: Result,
  title = headline(result),
  remarks: string[] = [],
): string {
  const unseen = unseenNote(result);
  const paragraphs = [
    `## ${title}`,
    ...(unseen ? [`Only the public checks ran. ${unseen}`] : []),
    ...remarks,
    ...feedback(result),
    ...(result.nextStep ? [`**Next:** ${prose(result.nextStep)}`] : []),
  ];
  return withoutCommands(`${paragraphs.join("\n\n")}\n`);
}

/** The table of stages and all that explains it, in paragraphs. */
export function feedback({ stages, failures, typeErrors, logs, notes }: Result): string[] {
  const rows = stages.map(({ id, title, score, maxScore, state }) => [
    prose(`${id} ${title}`),
    `${score} / ${maxScore}`,
    state in STATE_WORDS ? `${STATE_SIGNS[state]} ${STATE_WORDS[state]}` : "",
  ]);
  const paragraphs = [
    ...(rows.length > 0 ? [table(["Stage", "Points", "State"], rows, ["---", "--:", "---"])] : []),
    ...failures.flatMap(failureParagraphs),
    ...typeErrors.flatMap(({ line, message }) => [
      prose(`Type error on line ${line.number}: ${message}`),
      block([line.text]),
    ]),
    ...(logs.length > 0 ? ["Your code printed:", block(logs)] : []),
    ...notes.map((note) => prose(`Note: ${note}`)),
  ];
  let length = 0;
  const fitting = paragraphs.filter(
    (paragraph) => (length += paragraph.length + 2) <= MOST_FEEDBACK,
  );
  return fitting.length < paragraphs.length
    ? [...fitting, "(The rest is too long to show.)"]
    : fitting;
}

function failureParagraphs({
  stage,
  call,
  summary,
  comparison,
  line,
  advice,
  mistake,
  logs,
}: Failure): string[] {
  return [
    stage === null
      ? "### The checks could not run"
      : `### Stage ${prose(stage)}${call ? `: ${code(call)}` : ""}`,
    prose(summary),
    ...(comparison ? [tiles(comparison) ?? block(comparisonRows(comparison))] : []),
    ...(line ? [block([`${line.number} | ${line.text}`])] : []),
    ...advice.map(prose),
    ...(mistake ? [`**A known mistake:** ${prose(`${mistake.name}. ${mistake.question}`)}`] : []),
    ...(logs.length > 0 ? ["In that call, your code printed:", block(logs)] : []),
  ];
}

function tiles({ label, expected, actual, differsAt, words }: Comparison): string | null {
  const areMarks =
    label === "marks" && actual.length === expected.length && /^[GY-]+$/.test(expected + actual);
  if (!areMarks || !words) return null;
  const row = (name: string, marks: string): string[] => [
    name,
    ...[...marks].map((mark) => `${TILES[mark]} ${mark}`),
  ];
  const places = [...expected].map((_, i) => (i === differsAt ? "⬆️" : ""));
  return table(
    ["secret", ...[...words.secret].map(prose)],
    [
      ["guess", ...[...words.guess].map(prose)],
      row("expected", expected),
      row("yours", actual),
      ["first difference", ...places],
    ],
    ["---", ...places.map(() => ":-:")],
  );
}
