// What follows a dot.

import { misspelt } from "../spelling";
import type { Kind, Rule } from "./reading";

const UNKNOWN_MEMBER = [2339, 2551];

const UNKNOWN_KEY = [2353, 2561];
const KEY_TWICE = 1117;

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
    "isalpha isLetter isupper matches fullmatch":
      'Letters can be compared, one by one: letter >= "A".',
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
  const declared = reading.declarationOf(node.expression);
  if (declared && ts.isClassDeclaration(declared) && owner !== "this") {
    const holder = reading.fieldThatHas(name, node);
    return `uses ${owner}.${name}, but ${owner} is the class. Fields and methods belong to one of its objects${holder ? `, such as this.${holder}` : ""}.`;
  }
  if (owner === "String")
    return `uses String.${name}, but a method comes after the value itself, as in word.trim().`;
  if (kind === "function") {
    const [signature] = checker.getTypeAtLocation(node.expression).getCallSignatures();
    // If its answer has that member, only the call is missing, and another rule says so.
    const answer =
      signature && checker.getApparentType(signature.getReturnType().getNonNullableType());
    return (
      !answer?.getProperty(name) &&
      `uses .${name}, but ${owner} is a function, and has no such thing. It is called as ${owner}().`
    );
  }
  if (reading.isList(node.expression) && name.length === 1)
    return `has .${name}, but an index goes between square brackets: ${owner}[${name}].`;
  if (kind === "other" && name === "push")
    return `uses .push, but ${owner} is not an array. An array starts as [].`;
  if (owner === "this" && !ts.findAncestor(node, ts.isClassLike)) return;
  const type = checker.getApparentType(
    checker.getTypeAtLocation(node.expression).getNonNullableType(),
  );
  const names = type.getProperties().map((it) => it.name);
  if (names.length === 0 || names.includes(name)) return;

  const what = {
    string: "a string",
    array: "an array",
    number: "a number",
    boolean: "a boolean",
    other: owner === "this" ? "this object" : owner,
  }[kind];
  const lacks = `uses .${name}, which ${what} does not have.`;
  const foreign = Object.entries(FOREIGN[kind] ?? {}).find(([them]) =>
    them.toLowerCase().split(" ").includes(name.toLowerCase()),
  );
  if (foreign) return `${lacks} ${foreign[1]}`;
  // A field that is set but not declared works, so it matters only if the declared one is left unset.
  const scope = (owner === "this" && ts.findAncestor(node, ts.isClassLike)) || reading.file;
  const isSet = reading.changes(scope, node.getText());
  const near = misspelt(name, names);
  if (near && !(isSet && reading.changes(reading.file, `${owner}.${near}`)))
    return `${lacks} Did you mean .${near}?`;
  if (isSet) return;
  if (owner === "this" && checker.resolveName(name, node, ts.SymbolFlags.Value, true))
    return `uses this.${name}, but ${name} does not belong to the object. Leave out the this.`;
  const holder = owner === "this" && reading.fieldThatHas(name, node);
  if (holder) return `${lacks} Did you mean this.${holder}.${name}?`;
  return kind === "other" && names.length <= 8 ? `${lacks} It has: ${names.join(", ")}.` : lacks;
};

const thisOutsideItsClass: Rule = (node, reading) => {
  const { ts } = reading;
  if (node.kind !== ts.SyntaxKind.ThisKeyword || !reading.hasError(node, 2683)) return;
  if (ts.findAncestor(node, ts.isClassLike))
    return "uses this inside a function of its own, where it is not the object. An arrow function, (x) => { ... }, keeps it.";
  const name = ts.isPropertyAccessExpression(node.parent) ? node.parent.name.text : "";
  const mend = reading.checker.resolveName(name, node, ts.SymbolFlags.Value, true)
    ? `${name} needs no this. in front.`
    : "A method belongs inside its class. A plain function has only its parameters, and returns its answer.";
  return `uses this outside a class, where there is no object. ${mend}`;
};

const unknownKey: Rule = (node, reading) => {
  const { ts, checker } = reading;
  if (!ts.isPropertyAssignment(node)) return;
  if (reading.hasError(node.name, KEY_TWICE))
    return "repeats a name between one { and its }, and only the last counts. Each row needs its own { }.";
  if (!reading.hasError(node.name, ...UNKNOWN_KEY)) return;
  const names = checker
    .getContextualType(node.parent)
    ?.getProperties()
    .map(({ name }) => name);
  return (
    names &&
    `has ${reading.quote(node.name)}, but the names that belong there are: ${names.join(", ")}.`
  );
};

export const MEMBER_SLIPS = [unknownMember, unknownKey, thisOutsideItsClass];
