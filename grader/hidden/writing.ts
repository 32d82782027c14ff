// Finds what a student has written in comments, apart from what the starter gave them.

import type { Comment } from "../core/probe";
import type { Result } from "../core/result";

/** So many words in a row are the starter's, however an editor has wrapped the lines. */
const GIVEN_RUN = 4;
const LONGEST = 4000;
const WORD = /[\p{L}\p{N}]+/gu;

const STRINGS_LABEL = "HOW I BUILD THE STRINGS, AND WHY:";
const SLOTS = [
  {
    title: "Why the naive rule fails",
    label: "MY DIAGNOSIS of why naiveMarks is wrong about GEESE against SPEED:",
  },
  { title: "Closing questions", label: "MY ANSWERS to the closing questions of ASSIGNMENT.md:" },
];

const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

export class Writing {
  private readonly givenRuns = new Set<string>();
  private readonly givenLines: Set<string>;

  constructor(starter: string) {
    const words = wordsOf(starter);
    words.forEach((_, i) => this.givenRuns.add(words.slice(i, i + GIVEN_RUN).join(" ")));
    this.givenLines = new Set(starter.split("\n").map((line) => wordsOf(line).join(" ")));
  }

  /** Under its label wherever that has moved to, or else at the top of the constructor. */
  justification(comments: Comment[]): string {
    const own = (some: Comment[]): string => this.ownLines(some, STRINGS_LABEL);
    return (
      own(labelled(comments, STRINGS_LABEL)) ||
      own(comments.filter((it) => it.constructorOf?.toLowerCase() === "hint"))
    );
  }

  all(comments: Comment[]): Result["writing"] {
    return [
      { title: "How the strings are built", text: this.justification(comments) },
      ...SLOTS.map(({ title, label }) => ({
        title,
        text: this.ownLines(labelled(comments, label), label),
      })),
    ].filter(({ text }) => text !== "");
  }

  private ownLines(comments: Comment[], label: string): string {
    const lines = comments
      .flatMap(({ text }) => text.split("\n"))
      .filter((line) => !/^(BEGIN|END) SOLUTION|^STARTER:/.test(line));
    const words = lines.flatMap((line, index) =>
      wordsOf(line).map((word) => ({ word, index, given: false })),
    );
    for (let i = 0; i + GIVEN_RUN <= words.length; i++) {
      const run = words.slice(i, i + GIVEN_RUN);
      if (this.givenRuns.has(run.map(({ word }) => word).join(" ")))
        run.forEach((each) => (each.given = true));
    }
    const withOwnWords = new Set(words.filter(({ given }) => !given).map(({ index }) => index));
    return lines
      .filter(
        (line, index) => withOwnWords.has(index) && !this.givenLines.has(wordsOf(line).join(" ")),
      )
      .map((line) => line.replace(label, "").trim())
      .join("\n")
      .slice(0, LONGEST);
  }
}

/** The comments that hold this label, from the label on. */
function labelled(comments: Comment[], label: string): Comment[] {
  const start = label.split(" ").slice(0, 2).join(" ");
  return comments.flatMap((comment) => {
    const at = comment.text.indexOf(start);
    return at < 0 ? [] : [{ ...comment, text: comment.text.slice(at) }];
  });
}
