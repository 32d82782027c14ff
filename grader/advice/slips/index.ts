// Slips that compile, and that a teaching assistant would spot at a glance. Some may be meant, so
// they are only shown beside a failure.

import type * as TypeScript from "typescript";
import { ANSWER_SLIPS } from "./answer";
import { BUILDING_SLIPS } from "./building";
import { CALL_SLIPS } from "./call";
import { COUNTER_SLIPS } from "./counter";
import { FLOW_SLIPS } from "./flow";
import { INDEX_SLIPS } from "./indexing";
import { LETTER_SLIPS } from "./letter";
import { LOOP_SLIPS } from "./loop";
import { MEMBER_SLIPS } from "./member";
import { NAME_SLIPS } from "./name";
import { OPERATOR_SLIPS } from "./operator";
import { Reading } from "./reading";
import { STUB_SLIPS } from "./stub";
import { VALUE_SLIPS } from "./value";
import { VARIABLE_SLIPS } from "./variable";
import { typeCheck } from "../typecheck";

/** On a line with two slips, the earlier rule speaks. */
const RULES = [
  STUB_SLIPS,
  ANSWER_SLIPS,
  NAME_SLIPS,
  VARIABLE_SLIPS,
  MEMBER_SLIPS,
  CALL_SLIPS,
  OPERATOR_SLIPS,
  COUNTER_SLIPS,
  LOOP_SLIPS,
  BUILDING_SLIPS,
  INDEX_SLIPS,
  VALUE_SLIPS,
  LETTER_SLIPS,
  FLOW_SLIPS,
].flat();

export interface Slip {
  line: number;
  /** What follows "Line 12". */
  words: string;
  /** The top-level declaration that it is in. */
  owner: string | undefined;
  hidesWork: boolean;
}

export interface Review {
  /** One a line at most, from the top down. */
  slips: Slip[];
  typeErrors: { line: number; message: string }[];
  /** The names in each top-level declaration, by its own. */
  mentions: Map<string, Set<string>>;
}

/** A declaration that is cleared is searched only if it has one of these lines, or a type error. */
interface Interest {
  isCleared(owner: string): boolean;
  lines: number[];
}

export const sentenceOf = ({ line, words }: Slip): string => `Line ${line} ${words}`;
export const gistOf = ({ words }: Slip): string => `A line ${words}`;

/** After a RangeError, the compiler is unfit for another file. */
export function review(
  text: string,
  placeholder: string,
  /** Of the words on which the checks have failed. */
  lengths: number[] = [],
  { isCleared, lines }: Interest = { isCleared: () => false, lines: [] },
): Review {
  const checked = typeCheck(text);
  const reading = new Reading(checked, placeholder, lengths);
  const { ts, file } = reading;
  const lineAt = (position: number): number =>
    file.getLineAndCharacterOfPosition(position).line + 1;
  const byLine = new Map<number, Slip>();
  const mentions: Review["mentions"] = new Map();
  const typeErrors = checked.errors.map(({ start = 0, messageText }) => ({
    line: lineAt(start),
    // The compiler goes on to suggest settings and packages, which a student must not change.
    message: ts.flattenDiagnosticMessageText(messageText, "\n").split(/\n| Do you need to /)[0],
  }));
  const wanted = [...lines, ...typeErrors.map(({ line }) => line)];

  for (const statement of file.statements) {
    const nodes = reading.within(statement);
    const [declared] = ts.isVariableStatement(statement)
      ? statement.declarationList.declarations
      : [statement];
    const owner = ts.getNameOfDeclaration(declared as TypeScript.Declaration)?.getText();
    if (owner) mentions.set(owner, new Set(nodes.filter(ts.isIdentifier).map((it) => it.text)));
    const [first, last] = [statement.getStart(), statement.end].map(lineAt);
    if (owner && isCleared(owner) && !wanted.some((line) => line >= first && line <= last))
      continue;
    for (const rule of RULES) {
      for (const node of nodes) {
        const words = rule(node, reading);
        if (!words || byLine.has(reading.lineOf(node))) continue;
        const line = reading.lineOf(node);
        byLine.set(line, { line, words, owner, hidesWork: STUB_SLIPS.includes(rule) });
      }
    }
  }
  return { slips: [...byLine.values()].sort((a, b) => a.line - b.line), typeErrors, mentions };
}
