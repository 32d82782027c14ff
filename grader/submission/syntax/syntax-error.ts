// Why a file does not parse, in a beginner's words.

import type * as TypeScript from "typescript";
import { typescript } from "../../core/typescript";
import type { Unreadable } from "../compile";
import { bareLines, commentsOf, unclosed } from "./bare-lines";
import { wrongBrace } from "./braces";
import { HABITS, STRAY_CHARACTERS, type Habit } from "./habits";
import { TYPOS } from "./typos";

const MERGE_MARKER = 1185;
const OPEN_COMMENT = 1010;
const OPEN_TEMPLATE = 1160;
const NOT_A_MEMBER = 1068;
/** The patterns would take long on a longer line, which no one has typed. */
const LONGEST_LINE = 300;

const LONGEST_QUOTE = 40;

const KEYWORD =
  /^ *(if|else|elif|for|while|return|def|let|const|var|export|function|public|npm|git)\b/;
const SENTENCE =
  /^ *(\d+[.)] *|- |\*\*)?([\p{L}'’]+[,.:!]? ){2}[\p{L}'’]+[^{}=]*(?<!;)$|^ *Copy( code)?$/u;

/** Only the first error is told: the others are mostly its echoes. */
export function syntaxError(text: string, diagnostics: TypeScript.Diagnostic[]): Unreadable {
  if (text.includes("\0")) {
    return {
      summary: "The file is binary, not text.",
      advice: ["Save it as plain text, from a code editor."],
    };
  }
  const lineAt = (position = 0): number =>
    text.slice(0, Math.min(position, text.trimEnd().length)).split("\n").length;

  const merge = diagnostics.find(({ code }) => code === MERGE_MARKER);
  if (merge) {
    const line = lineAt(merge.start);
    return {
      summary: `Line ${line} has a merge conflict marker, left there by Git.`,
      advice: [
        "Keep the version that you want, and delete the <<<<<<<, ======= and >>>>>>> lines.",
      ],
      line,
    };
  }
  if (diagnostics.some(({ code }) => code === OPEN_COMMENT)) {
    const start = text.indexOf("/*", text.lastIndexOf("*/") + 1);
    return on(lineAt(start), "a comment starts with /*, and no */ ends it.");
  }
  const overrun = overrunningComment(text);
  if (overrun) {
    const end = lineAt(overrun.index + overrun[0].length);
    return on(
      lineAt(overrun.index),
      `a comment starts with /*, and has no */ of its own. So all down to line ${end} is a comment.`,
    );
  }
  if (diagnostics.some(({ code }) => code === OPEN_TEMPLATE) && !text.includes("```")) {
    const isOdd = (line: string): boolean =>
      !/^\s*[/*]/.test(line) && line.split("`").length % 2 === 0;
    const line = text.split("\n").findIndex(isOdd) + 1;
    if (line > 0) return on(line, "a backtick opens some text, and no backtick closes it.");
  }
  const [first] = diagnostics.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));
  const line = lineAt(first.start);
  const message = typescript().flattenDiagnosticMessageText(first.messageText, " ");
  const read = text.slice(text.lastIndexOf("\n", (first.start ?? 0) - 1) + 1, first.start).trim();
  const place =
    read === ""
      ? "TypeScript stopped at the start of that line. If it looks right, look at the end of the code above it."
      : `TypeScript could read that line as far as \`${read.slice(-LONGEST_QUOTE)}\`. Look at what comes next.`;
  const unknown = { ...on(line, message), advice: [place] };
  return knownCause(text, line, first.code) ?? unknown;
}

/** One that runs into the next comment, and takes with it the brackets that the code lacks. */
function overrunningComment(text: string): RegExpExecArray | undefined {
  const code = bareLines(text).join("");
  const holdsWhatIsMissing = (comment: string, pair: string): boolean =>
    unclosed(code, pair) !== 0 && unclosed(code + comment, pair) === 0;
  return commentsOf(text).find(
    ({ 0: comment }) =>
      /^\/\*[^]*\n *\/\*/.test(comment) &&
      ["{}", "[]"].some((pair) => holdsWhatIsMissing(comment, pair)),
  );
}

function on(line: number, words: string): Unreadable {
  return { summary: `There is a syntax error on line ${line}: ${words}`, advice: [], line };
}

/** `line` is where the compiler stopped. The cause is there, or on the line of code above. */
function knownCause(text: string, line: number, code: number): Unreadable | null {
  const lines = bareLines(text);
  const fence = lines.findIndex((each) => /^ *```/.test(each)) + 1;
  if (fence > 0) return on(fence, FENCE);

  const above = lines.findLastIndex((each, i) => i < line - 1 && each !== "") + 1;
  const bare = (number: number): string => lines[number - 1]?.slice(0, LONGEST_LINE) ?? "";
  const [here, before] = [bare(line), bare(above)];
  const typed = text.split("\n")[line - 1].slice(0, LONGEST_LINE).trimEnd();
  if (SENTENCE.test(typed) && !KEYWORD.test(typed) && !/^ *(\/|\* )/.test(typed)) {
    return on(
      line,
      "that reads as words, not code. Put // in front of each such line, or delete it.",
    );
  }
  const shortened = /(?<!["`].*)[ (=]'[^']*?(\w+'[a-z]{1,2})\b.*'/.exec(typed)?.[1];
  if (shortened)
    return on(
      line,
      `the ' in ${shortened} ends the text early. Put double quotes around the whole.`,
    );
  const found = habitIn(here, line, STRAY_CHARACTERS) ?? wrongBrace(lines);
  if (found) return found;

  for (const pair of ["()", "[]"]) {
    const surplus = Math.sign(unclosed(lines.join(""), pair));
    const at = [line, above].find((each) => Math.sign(unclosed(bare(each), pair)) === surplus);
    const [has, lacks] = surplus > 0 ? pair : [pair[1], pair[0]];
    if (surplus !== 0 && at) return on(at, `it has a ${has} with no ${lacks} to match.`);
  }
  const opening = lines.findLastIndex((each, i) => i < line && unclosed(each, "[]") !== 0);
  if (unclosed(lines.join(""), "[]") > 0 && lines[opening]?.endsWith("["))
    return on(opening + 1, "its [ is never closed. A list ends with ]; after its last row.");
  const isRow = (each: string): boolean => /^ *\{ *(\w+|""): .*\}[,;]?$/.test(each);
  const head = lines.findLastIndex((each, i) => i < line && each !== "" && !isRow(each));
  if (/\b(let|const) \w+: *\w+\[\] *[=[]?$/.test(bare(head + 1)))
    return on(head + 1, "the rows of a list follow an = and a [. End this line with both: = [");
  if (isRow(here)) {
    if (unclosed(lines.slice(0, line).join(""), "[]") === 0)
      return on(line, "this row stands outside its list. Move it between the [ and the ].");
    if (here.endsWith(";")) return on(line, "a row of a list ends with a comma, not with a ;.");
    if (before.endsWith("}")) return on(above, "a comma is missing at the end of this row.");
  }
  if (
    /^ *(\};? *)?else\b(?! *[(:]| +if *[^( ])/.test(here) &&
    !habitIn(here, line, [...HABITS, ...TYPOS])
  )
    return on(line, strayElse(lines, line));
  if (code === NOT_A_MEMBER) {
    return on(line, strayInClass(here, before, above));
  }
  return habitIn(here, line, [...HABITS, ...TYPOS]);
}

function strayElse(lines: string[], line: number): string {
  const indent = lines[line - 1].search(/\S/);
  const opener = lines.findLastIndex(
    (each, i) => i < line - 1 && each.search(/\S/) === indent && each.trim() !== "}",
  );
  if (/\belse *\{$/.test(lines[opener] ?? ""))
    return `this follows the plain else of line ${opener + 1}, which must be the last branch. Move it above that one.`;
  return /^ *(for|while)\b/.test(lines[opener] ?? "")
    ? `this else follows the loop of line ${opener + 1}, and only Python has an else for a loop. Keep what the loop finds in a variable, and test that after it.`
    : "this else has no if. It must come right after the } of its if, and no ; may follow that } or the if's condition.";
}

function strayInClass(here: string, before: string, above: number): string {
  const rule =
    "directly inside a class, a method or a field is written with no function, let or const in front.";
  if (/^ *(export +)?function\b/.test(here)) return rule;
  const outside = "this code is inside a class, but outside its constructor and methods.";
  if (before.trim() === "}") return `${outside} Does the } on line ${above} come too early?`;
  return /^ *(let|const|var)\b/.test(here) ? rule : `${outside} Move it into one of them.`;
}

export const FENCE =
  "``` marks code in a chat window or on a web page. Delete each line that starts with it.";

function habitIn(code: string, line: number, habits: Habit[]): Unreadable | null {
  for (const [sign, words] of habits) {
    const caught = sign.exec(code);
    if (caught)
      return on(
        line,
        words.replace(/\$(\d)/g, (_, group) => caught[group]),
      );
  }
  return null;
}
