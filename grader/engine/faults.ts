// Words for the ways in which code can fail to answer.

import type { Fault, Log, Submission } from "../core/probe";
import type { Outcome, SourceLine } from "../core/result";
import type { Assignment } from "./assignment";
import type { Explanation } from "./check";
import { clip, plural } from "./values";

export function outcomeOf({ kind }: Fault): Outcome {
  return kind === "recursion" || kind === "exit" ? "threw" : kind;
}

export function explainFault(
  fault: Fault,
  { placeholder }: Assignment,
  subject = "Your code",
): Explanation {
  switch (fault.kind) {
    case "threw":
      return {
        summary: `${subject} threw ${clip(fault.text ?? "an error")}`,
        advice: [
          ...THROWN_ADVICE.filter(([sign]) => sign.test(fault.text ?? "")).map(([, say]) => say),
          ...(fault.text?.includes(`<${placeholder}>`)
            ? [`That value is still the ${placeholder} of an earlier stub. Write that one first.`]
            : []),
        ],
      };
    case "recursion":
      return {
        summary: `${subject} calls itself without end (endless recursion).`,
        advice: ["Does a function call itself, or a constructor use `new` on its own class?"],
      };
    case "exit":
      return {
        summary: `${subject} called process.exit, so it gave no answer.`,
        advice: ["Remove that call. To leave a function early, use `return`."],
      };
    case "timed-out":
      return {
        summary: `${subject} did not finish. It looks like an endless loop.`,
        advice: [
          fault.line
            ? `The loop on line ${fault.line} kept going round. What should make it stop?`
            : "Does every loop change something that its condition looks at?",
        ],
      };
    case "too-slow":
      return {
        summary: `${subject} is too slow to finish all the checks in the time allowed.`,
        advice: ["Look for work that one call does not need, such as a long loop or a wait."],
      };
    case "out-of-memory":
      return {
        summary: `${subject} ran out of memory.`,
        advice: ["Does an endless loop keep adding to an array or a string, or is an array huge?"],
      };
  }
}

const THROWN_ADVICE: [RegExp, string][] = [
  [/properties of undefined/, "Something on that line is undefined. Is an index past the end?"],
  [/properties of null/, "Something on that line is null. Test for null before you use it."],
  [/_{4} is not defined/, "That is a blank from a hint. It is yours to fill in."],
  [
    /[^_] is not defined/,
    "Is that name spelt right, and declared? A field needs `this.` in front.",
  ],
  [/to constant variable/, "A variable that changes is declared with `let`, not `const`."],
  [
    /property '\d+' o[fn] string/,
    "That line assigns to a letter, and a string cannot be changed in place.",
  ],
];

export function explainLoadFault(fault: Fault, assignment: Assignment): Explanation {
  const { summary, advice = [] } = explainFault(
    fault,
    assignment,
    "While it was loading, your file",
  );
  if (fault.text?.startsWith("SyntaxError")) return { summary };
  const leftOver =
    "Code outside any function runs as soon as the file is loaded. Remove any call or prompt " +
    "that you left there, such as main(): the checks call your functions themselves.";
  return { summary, advice: [...advice, leftOver] };
}

export function explainMissingExport(name: string, { declared, exports }: Submission): Explanation {
  const lower = name.toLowerCase();
  const own = declared.find((each) => each.toLowerCase() === lower);
  if (own) {
    return {
      summary: `Your file has ${own}, but does not export it under that name.`,
      advice: [`Put the one word \`export\` at the start of the line that declares ${own}.`],
    };
  }
  const near = [...exports, ...declared].find(
    (each) => editDistance(each.toLowerCase(), lower) <= 2,
  );
  return {
    summary: `Your file does not export ${name}.`,
    advice: [
      near
        ? `I found ${near}. If that is the one, rename it ${name}.`
        : "Put it back as the starter had it.",
    ],
  };
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (const letter of a) {
    const next = [row[0] + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(letter !== b[j])));
    }
    row = next;
  }
  return row[b.length];
}

export function sourceLine(text: string, number: number | undefined): SourceLine | undefined {
  const line = number ? text.split("\n")[number - 1] : undefined;
  return number && line !== undefined ? { number, text: clip(line.trim()) } : undefined;
}

const LINES_AT_EACH_END = 5;

/** Both ends of everything that was printed. */
export function logLines(logs: Log[]): string[] {
  const count = logs.reduce((total, log) => total + log.count, 0);
  const head = logs.flatMap((log) => log.head).slice(0, 2 * LINES_AT_EACH_END);
  if (count <= head.length) return head;
  const tail = logs.flatMap((log) => log.tail).slice(-LINES_AT_EACH_END);
  const omitted = `… ${plural(count - 2 * LINES_AT_EACH_END, "more line")} …`;
  return [...head.slice(0, LINES_AT_EACH_END), omitted, ...tail];
}
