// A word where one of its letters is meant, and tests of a letter that miss some.

import type { Node, Reading, Rule } from "./reading";

/** A parameter that holds a word, and not one letter. A helper's may hold either. */
function isWholeWord(node: Node, reading: Reading): boolean {
  const { ts } = reading;
  const declared = ts.isIdentifier(node) && reading.declarationOf(node);
  if (!declared || !ts.isParameter(declared) || reading.kindOf(node) !== "string") return false;
  const [name, owner] = [node.getText(), declared.parent];
  const isHelper =
    !ts.isConstructorDeclaration(owner) &&
    !(ts.getCombinedModifierFlags(owner) & ts.ModifierFlags.Export);
  if (isHelper) return owner.getText().includes(`${name}[`);
  return ["[", ".length"].some((use) => reading.file.text.includes(name + use));
}

const wordForLetter: Rule = (node, reading) => {
  const { ts } = reading;
  if (reading.uses(node, "==", "===", "!=", "!==")) {
    const sides = [node.left, node.right];
    const word = sides.find((it) => isWholeWord(it, reading));
    const letter = sides.find(
      (it) => ts.isElementAccessExpression(it) && reading.kindOf(it.expression) === "string",
    );
    return (
      word &&
      letter &&
      `compares one letter, ${reading.quote(letter)}, with the whole of ${reading.quote(word)}.`
    );
  }
  if (!ts.isCallExpression(node) || !/^(includes|indexOf)$/.test(reading.methodOf(node) ?? ""))
    return;
  const [wanted] = node.arguments;
  return (
    wanted !== undefined &&
    isWholeWord(wanted, reading) &&
    reading.loopAround(node) !== undefined &&
    `searches ${reading.quote(node.expression.getChildAt(0))} for the whole of ${reading.quote(wanted)}. Should it search a word for one letter?`
  );
};

const convertsOneSide: Rule = (node, reading) => {
  if (!reading.uses(node, "==", "===", "!=", "!==")) return;
  const sides = [node.left, node.right];
  const cases = sides.map((it) =>
    /^to(Upper|Lower)Case$/.exec(reading.methodOf(it) ?? "")?.[1].toLowerCase(),
  );
  if (cases[0] === cases[1]) return;
  if (cases[0] && cases[1])
    return "puts one side in upper case and the other in lower case, so no letter can match.";
  const other = sides[cases[0] ? 1 : 0];
  return (
    isWholeWord(other, reading) &&
    !reading.changes(reading.file, other.getText()) &&
    `puts only one side in ${cases[0] ?? cases[1]} case. ${reading.quote(other)} is compared as it came.`
  );
};

const rangeOfSmallLetters: Rule = (node, reading) => {
  const { ts } = reading;
  if (!reading.uses(node, "<", ">=") || !/^["']a["']$/.test(node.right.getText())) return;
  const owner = ts.findAncestor(node, ts.isFunctionLike) ?? reading.file;
  return (
    !/LowerCase|["']A["']/.test(owner.getText()) &&
    'compares with "a". Every capital letter comes before "a", so it lies outside that range.'
  );
};

const splitsTheAlphabet: Rule = (node, reading) => {
  if (!reading.uses(node, "<", "<=", ">", ">=")) return;
  const test = `${node.operatorToken.getText()} ${node.right.getText()}`;
  const end = /^(>|<=) (["']A["']|65)$/.test(test)
    ? "A"
    : /^(<|>=) (["']Z["']|90)$/.test(test) && "Z";
  return (
    end &&
    (!/\d/.test(test) || /\.(charCodeAt|codePointAt)\(/.test(reading.file.text)) &&
    `has ${test}, which puts ${end} itself on one side and the other capitals on the other.`
  );
};

const ordersTheWholeWord: Rule = (node, reading) => {
  const { ts } = reading;
  return (
    reading.uses(node, "<", "<=", ">", ">=") &&
    /^["'][a-z]["']$/i.test(node.right.getText()) &&
    isWholeWord(node.left, reading) &&
    !/\.length *[!=]==? *1\b/.test(ts.findAncestor(node, ts.isFunctionLike)?.getText() ?? "") &&
    `compares the whole of ${reading.quote(node.left)} with one letter, as a dictionary would order them. Each of its letters needs a test of its own.`
  );
};

const matchesOneLetter: Rule = (node, reading) => {
  if (!reading.ts.isCallExpression(node) || reading.methodOf(node) !== "test") return;
  const [pattern, tested] = [node.expression.getText(), node.arguments[0]];
  if (!tested || !isWholeWord(tested, reading)) return;
  if (/^\/\^\[[a-z-]+\]\$\//i.test(pattern))
    return `has a pattern for a text of exactly one character, and tests all of ${reading.quote(tested)} with it.`;
  return (
    /^\/\[[a-z-]+\]\+?\/\w*\.test$/i.test(pattern) &&
    `has a pattern that is content with one such character anywhere in ${reading.quote(tested)}. It says nothing about the others.`
  );
};

const patternAmiss: Rule = (node, reading) => {
  if (!reading.ts.isRegularExpressionLiteral(node)) return;
  if (node.text.includes("A-z"))
    return "has A-z, which also covers the six signs between Z and a, such as [ and _.";
  const { parent } = node;
  return (
    /\/\w*g\w*$/.test(node.text) &&
    reading.ts.isVariableDeclaration(parent) &&
    reading.file.text.includes(`${parent.name.getText()}.test(`) &&
    "has a pattern with g, which remembers where its last test stopped, and goes on from there. Delete the g."
  );
};

const alphabetAsOneItem: Rule = (node, reading) =>
  reading.ts.isArrayLiteralExpression(node) &&
  node.elements.length === 1 &&
  /^["']abcde/i.test(node.elements[0].getText()) &&
  "has a list of one item, which is the whole text. To search its letters, leave out the [ ].";

const rangeInQuotes: Rule = (node, reading) =>
  reading.ts.isStringLiteral(node) &&
  /^\/?\^?\[?\^?[aA]-[zZ]/.test(node.text) &&
  node.text.length < 16 &&
  /^(includes|indexOf)$/.test(
    reading.methodOf(node.parent) ?? reading.methodOf(node.parent.parent) ?? "",
  ) &&
  `has ${reading.quote(node)} in quotes, which is just those ${node.text.length} characters, and no range of letters.`;

const longDash: Rule = (node, reading) =>
  reading.ts.isStringLiteralLike(node) &&
  /^[–—−]+$/.test(node.text) &&
  "has a long dash between its quotes, as word processors make. Type a plain - in its place.";

export const LETTER_SLIPS = [
  longDash,
  rangeInQuotes,
  wordForLetter,
  ordersTheWholeWord,
  matchesOneLetter,
  patternAmiss,
  alphabetAsOneItem,
  convertsOneSide,
  rangeOfSmallLetters,
  splitsTheAlphabet,
];
