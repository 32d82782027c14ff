// What follows a dot.

import { misspelt } from "../spelling";
import type { Kind, Rule } from "./reading";

const UNKNOWN_MEMBER = [2339, 2551];

const EITHER = {
  "size len count": "Its size is .length, with no ().",
  "contains has": "Write .includes(...).",
  equals: "Compare with ===.",
  "isEmpty empty": "Ask whether its .length is 0.",
  "index find": "Write .indexOf(...).",
  get: "Read one item with [i].",
};

/** What other languages call things, by the names with a space between them. */
const FOREIGN: Partial<Record<Kind, Record<string, string>>> = {
  string: {
    "upper toUpper uppercase upperCase": "Write .toUpperCase().",
    "lower toLower lowercase lowerCase": "Write .toLowerCase().",
    strip: "Write .trim().",
    splitlines: 'Write .split("\\n").',
    "push append add": "Add to a string with +=.",
    equalsIgnoreCase: "Put both in one case, and compare with ===.",
    "isalpha isAlpha isLetter isupper": 'Letters can be compared: letter >= "A".',
    "toCharArray toArray": 'Write .split("") for an array of its letters.',
    "forEach map filter every some": 'That is for arrays: .split("") gives one.',
    join: 'That is for arrays, which come first: letters.join("").',
    "splice remove pop setCharAt": "A string cannot be changed in place.",
    format: "Use backticks: `Tries: ${tries}`.",
    test: "The pattern comes first: /.../.test(text).",
    ...EITHER,
  },
  array: {
    "append add": "Write .push(...).",
    "remove delete": "Write .splice(index, 1).",
    "trim toUpperCase toLowerCase split charAt": "That is for one string, so use it on each item.",
    set: "Set one item with [i] = value.",
    ...EITHER,
  },
};

const unknownMember: Rule = (node, reading) => {
  const { ts, checker } = reading;
  if (!ts.isPropertyAccessExpression(node) || !reading.hasError(node.name, ...UNKNOWN_MEMBER))
    return;
  const [owner, name] = [reading.quote(node.expression), reading.quote(node.name)];
  const kind = reading.kindOf(node.expression);
  if (kind === "function") return;
  if (owner === "this" && !ts.findAncestor(node, ts.isClassLike)) return;
  const type = checker.getApparentType(
    checker.getTypeAtLocation(node.expression).getNonNullableType(),
  );
  const members = type.getProperties();
  const names = members.map((it) => it.name);
  if (names.length === 0 || names.includes(name)) return;

  const what = {
    string: "a string",
    array: "an array",
    number: "a number",
    boolean: "a boolean",
    other: owner,
  }[kind];
  const lacks = `uses .${name}, which ${what} does not have.`;
  const foreign = Object.entries(FOREIGN[kind] ?? {}).find(([them]) =>
    them.split(" ").includes(name),
  );
  if (foreign) return `${lacks} ${foreign[1]}`;
  // A field that is set but not declared works, so it matters only if the declared one is left unset.
  const isSet = reading.changes(reading.file, node.getText());
  const near = misspelt(name, names);
  if (near && !(isSet && reading.changes(reading.file, `${owner}.${near}`)))
    return `${lacks} Did you mean .${near}?`;
  if (isSet) return;
  if (owner === "this" && checker.resolveName(name, node, ts.SymbolFlags.Value, true))
    return `uses this.${name}, but ${name} does not belong to the object. Leave out the this.`;
  const holder = members.find((it) => checker.getTypeOfSymbol(it).getProperty(name));
  if (owner === "this" && holder) return `${lacks} Did you mean this.${holder.name}.${name}?`;
  return kind === "other" && names.length <= 8 ? `${lacks} It has: ${names.join(", ")}.` : lacks;
};

const thisOutsideItsClass: Rule = (node, reading) => {
  const { ts } = reading;
  if (node.kind !== ts.SyntaxKind.ThisKeyword || !reading.hasError(node, 2683)) return;
  return ts.findAncestor(node, ts.isClassLike)
    ? "uses this inside a function of its own, where it is not the object. An arrow function, (x) => { ... }, keeps it."
    : "uses this outside a class, where there is no object. A parameter or a variable needs no this. in front.";
};

const indexFromTheEnd: Rule = (node, reading) => {
  if (!reading.ts.isElementAccessExpression(node)) return;
  if (!["string", "array"].includes(reading.kindOf(node.expression))) return;
  const [list, index] = [reading.quote(node.expression), node.argumentExpression];
  if (/^-\d+$/.test(index.getText()))
    return `has a negative index, which works only in Python. The last item is ${list}[${list}.length - 1].`;
  if (
    /random\(\)/.test(index.getText()) &&
    !/floor|trunc|round|ceil|parseInt|\||~~|>>/.test(index.getText())
  )
    return "has an index that need not be a whole number. Only a whole number finds an item.";
  const declared = reading.declarationOf(index);
  const loop = declared?.parent.parent;
  return (
    loop !== undefined &&
    reading.ts.isForOfStatement(loop) &&
    reading.kindOf(index) === "string" &&
    `uses ${reading.quote(index)} as an index, but for...of on line ${reading.lineOf(loop)} gives the items themselves, not their places.`
  );
};

export const MEMBER_SLIPS = [unknownMember, thisOutsideItsClass, indexFromTheEnd];
