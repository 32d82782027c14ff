// One value where another is meant: a list for its item, text for a name.

import type { Rule } from "./reading";

const MAY_BE_NULL = [2531, 18047];

const nameInQuotes: Rule = (node, reading) => {
  const { ts, checker } = reading;
  if (!ts.isStringLiteralLike(node)) return;
  const isVariable = (name = ""): boolean =>
    checker.resolveName(name, node, ts.SymbolFlags.Variable, true) !== undefined;
  const { text, parent } = node;
  if (/\$\{.+\}/.test(text) && ts.isStringLiteral(node))
    return "has ${...} between plain quotes, where it is only text. It is filled in between backticks: `like ${this}`.";
  const braced = /\{(\w+)\}|\$\((\w+)\)|\$(\w+)/.exec(text);
  const meant = braced?.slice(1).find(Boolean);
  if (braced && isVariable(meant))
    return `has ${braced[0]} in its text, which is not filled in. Write \${${meant}}, between backticks.`;

  const isValue =
    ts.isReturnStatement(parent) || reading.uses(parent, "==", "===", "!=", "!==", "+=", "=");
  const isPointless =
    ts.isReturnStatement(parent) ||
    (ts.isBinaryExpression(parent) && parent.left === node) ||
    (ts.isElementAccessExpression(parent) && reading.isList(parent.expression)) ||
    text.endsWith("]");
  if (isPointless && isVariable(/^([a-z]\w*)(\[\w+\])?$/.exec(text)?.[1]))
    return `has "${text}" in quotes, which makes it text. For the value of the variable, leave the quotes out.`;
  if (
    /^(true|false|null)$/i.test(text) &&
    (isValue || ts.isConditionalExpression(parent) || reading.methodOf(parent) === "push")
  )
    return `has "${text}" in quotes, which makes it text. The value ${text.toLowerCase()} has no quotes.`;
  if (
    text === " " &&
    ts.isVariableDeclaration(parent) &&
    reading.changes(reading.file, parent.name.getText())
  )
    return `starts ${reading.quote(parent.name)} as a space. The empty string has nothing between its quotes: "".`;
  return (
    /^(\/n|\\n)$/.test(text) && `has ${reading.quote(node)}, but a line break is written "\\n".`
  );
};

const ignoresWhatIsGiven: Rule = (node, reading) => {
  const { ts } = reading;
  const owner = ts.findAncestor(node, ts.isFunctionLike);
  if (!owner || owner.parameters.length === 0) return;
  if (
    reading.uses(node, "=") &&
    ts.isStringLiteral(node.right) &&
    reading.declarationOf(node.left)?.parent === owner
  )
    return `overwrites the parameter ${reading.quote(node.left)}, so the value that the caller passed is lost.`;
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return;
  const given = node.arguments ?? [];
  const declared = reading.declarationOf(node.expression);
  const isOwn =
    declared?.parent === reading.file &&
    ts.getCombinedModifierFlags(declared) === ts.ModifierFlags.Export;
  return (
    isOwn &&
    given.length > 1 &&
    given.every(ts.isStringLiteral) &&
    "passes the same fixed words on every call. Pass on the parameters, by their names."
  );
};

const isAlwaysTheSame: Rule = (node, reading) => {
  const { ts, checker } = reading;
  const { parent } = node;
  const isTest =
    (ts.isIfStatement(parent) && parent.expression === node) ||
    (ts.isConditionalExpression(parent) && parent.condition === node) ||
    (ts.isPrefixUnaryExpression(parent) && parent.operator === ts.SyntaxKind.ExclamationToken);
  const against =
    reading.uses(parent, "===", "!==") && parent.left === node ? parent.right.getText() : "";
  if (!isTest && !/^(null|true|false)$/.test(against)) return;
  const sum = reading.uses(node, "==", "===", "!=", "!==") ? node.left : node;
  const isAddedTo = (): boolean =>
    sum === node || sum.getChildAt(0).getText() === reading.targetOf(parent.parent)?.getText();
  if (isTest && ts.isConditionalExpression(parent) && reading.uses(sum, "+") && isAddedTo())
    return `adds first, and then takes all of ${reading.quote(node)} for the condition. Put brackets around the ? : part.`;
  if (!ts.isIdentifier(node) && !ts.isCallExpression(node)) return;
  const type = checker.getTypeAtLocation(node);
  const declared = ts.isIdentifier(node) ? reading.declarationOf(node) : node;
  // An earlier test may have ruled null out, so what was declared counts too.
  if (
    !declared ||
    [type, checker.getTypeAtLocation(declared)].some((it) => it.getNonNullableType() !== it)
  )
    return;
  if (
    ts.isVariableDeclaration(declared) &&
    declared.initializer?.kind === ts.SyntaxKind.ElementAccessExpression
  )
    return;
  if (
    against === "null" &&
    reading.within(declared).some((it) => reading.hasError(it, ...MAY_BE_NULL))
  )
    return `tests for null too late: line ${reading.lineOf(declared)} has used the value already.`;
  const kind = reading.kindOf(node);
  if (kind === "array")
    return `tests the whole array ${reading.quote(node)}, whatever it holds. Is an index missing?`;
  return (
    kind === "string" &&
    against !== "" &&
    `compares ${reading.quote(node)} with ${against}, but it is always a string. The empty one is "".`
  );
};

const takesEmptyForNull: Rule = (node, reading) => {
  const { ts, checker } = reading;
  if (!ts.isPrefixUnaryExpression(node) || !/^!\w+$/.test(node.getText())) return;
  return (
    checker.typeToString(checker.getTypeAtLocation(node.operand)) === "string | null" &&
    `tests ${reading.quote(node)}, which is true for the empty string as well as for null. For null alone, write === null.`
  );
};

export const VALUE_SLIPS = [takesEmptyForNull, nameInQuotes, ignoresWhatIsGiven, isAlwaysTheSame];
