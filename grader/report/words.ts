// Wording that the displays share.

import type { Comparison, Failure, Result, StageResult } from "../core/result";

export const STATE_WORDS: Record<StageResult["state"], string> = {
  passed: "passed",
  failed: "needs work",
  unfinished: "partly written",
  "not-started": "not started",
  "not-run": "not run",
};

export function headline({ status, score, maxScore, suite }: Result): string {
  if (status === "grader-error") return "No score: the grader failed, which is not your fault";
  if (status === "missing") return "No score: there is no file to grade";
  return `${suite === "public" ? "Public checks" : "Score"}: ${score} / ${maxScore}`;
}

export function unseenNote({ unseenPoints }: Result): string | null {
  return unseenPoints > 0 ? `Hidden checks hold the other ${unseenPoints} points.` : null;
}

export function failureTitle({ stage, call }: Failure): string {
  if (stage === null) return "The checks could not run";
  return call ? `Stage ${stage}: ${call}` : `Stage ${stage}`;
}

/** Rows to print in a fixed-width font, the last of which points at the first difference. */
export function comparisonRows({ expected, actual, differsAt, words }: Comparison): string[] {
  const spread = (text: string): string => (words ? [...text].join(" ") : text);
  const rows = [
    ...(words
      ? [
          ["secret", words.secret],
          ["guess", words.guess],
        ]
      : []),
    ["expected", expected],
    ["yours", actual],
  ].map(([name, value]) => name.padEnd(10) + (value === "" ? "(empty)" : spread(value)));
  return [...rows, `${" ".repeat(10 + differsAt * (words ? 2 : 1))}^`];
}
