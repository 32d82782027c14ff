// Indexes that find nothing, or the wrong item.

import type { Node, Rule } from "./reading";

const badIndex: Rule = (node, reading) => {
  const { ts } = reading;
  if (ts.isCallExpression(node) && /^Math\.floor\((Math\.)?random\(\)\)$/.test(node.getText()))
    return "rounds a number below 1 down, which always gives 0. What should be inside the brackets of floor?";
  const rounding =
    /^Math\.(round|ceil)\((Math\.)?random\(\) *\* *\(?[\w.]+\.length( *- *1\))?\)$/.exec(
      ts.isCallExpression(node) ? node.getText() : "",
    );
  if (rounding && !ts.isBinaryExpression(node.parent))
    return `has ${rounding[1]}, which can go up. So the indexes do not get equal shares of the range.`;
  if (!ts.isElementAccessExpression(node) || !reading.isList(node.expression)) return;
  const [list, index] = [reading.quote(node.expression), node.argumentExpression];
  if (/^-\d+$/.test(index.getText()))
    return `has a negative index, which works only in Python. The last item is ${list}[${list}.length - 1].`;
  if (/^(Math\.)?random\(\)( *\* *[\w.]+)?$/.test(index.getText()))
    return "has an index that need not be a whole number. Only a whole number finds an item.";
  const loop = reading.declarationOf(index)?.parent.parent;
  return (
    loop !== undefined &&
    ts.isForOfStatement(loop) &&
    reading.kindOf(index) === "string" &&
    `uses ${reading.quote(index)} as an index, but for...of on line ${reading.lineOf(loop)} gives the items themselves, not their places.`
  );
};

const changesAnotherItem: Rule = (node, reading) => {
  const { ts } = reading;
  const target = reading.targetOf(node);
  if (!target) return;
  if (
    reading.uses(node, "=") &&
    reading.kindOf(target) === "array" &&
    /^(boolean|string|number)$/.test(reading.kindOf(node.right))
  )
    return `puts one value in place of the whole array ${reading.quote(target)}. Is an index missing?`;
  const guard = ts.findAncestor(node, ts.isIfStatement);
  if (
    !guard ||
    !ts.isElementAccessExpression(target) ||
    !ts.isIdentifier(target.argumentExpression)
  )
    return;
  const tested = reading
    .within(guard.expression)
    .filter(ts.isElementAccessExpression)
    .filter(({ expression }) => expression.getText() === target.expression.getText());
  return (
    tested.length > 0 &&
    tested.every((it) => it.getText() !== target.getText()) &&
    `sets ${reading.quote(target)}, but its if on line ${reading.lineOf(guard)} tests ${reading.quote(tested[0])}. Are those meant to be one item?`
  );
};

const readsNoLetter: Rule = (node, reading) => {
  const method = reading.methodOf(node);
  if (!method || !reading.ts.isCallExpression(node)) return;
  if (/\.(substring|slice)\([a-z]+, *1\)$/.test(node.getText()))
    return `gives ${method} a 1 as its second number, which is the index where it ends, and not a length.`;
  if (node.arguments.length !== 1) return;
  const [owner, given] = [node.expression.getChildAt(0), node.arguments[0]];
  if (reading.kindOf(owner) !== "string" || reading.kindOf(given) !== "number") return;
  const letter = `The letter at that place is ${reading.quote(owner)}[${reading.quote(given)}].`;
  if (/^(indexOf|includes)$/.test(method))
    return `has ${method} search the text for a number. An index is a place, and word[i] is the letter there.`;
  return (
    /^(substring|substr|slice)$/.test(method) &&
    reading.uses(node.parent, "==", "===", "!=", "!==") &&
    `has ${method} with one number, which gives all the text from there to the end. ${letter}`
  );
};

const pushesAfterTheEnd: Rule = (node, reading) => {
  const { ts } = reading;
  if (reading.methodOf(node) !== "push" || !ts.isCallExpression(node)) return;
  const list = node.expression.getChildAt(0);
  const declared = reading.declarationOf(list);
  const first: Node | undefined =
    declared && ts.isVariableDeclaration(declared) ? declared.initializer : undefined;
  return (
    first !== undefined &&
    /^(\[(false|true|0|"-?"), *\2|(new )?Array\(\w)/.test(first.getText()) &&
    `uses push, which adds after the places that line ${reading.lineOf(first)} has made already. Start with [], or set ${reading.quote(list)}[i].`
  );
};

const readsTextForList: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isElementAccessExpression(node) || reading.kindOf(node.expression) !== "string") return;
  const loop = reading.declarationOf(node.argumentExpression)?.parent.parent;
  if (!loop || !ts.isForStatement(loop) || !reading.uses(loop.condition, "<")) return;
  const { right } = loop.condition;
  const list = ts.isPropertyAccessExpression(right) ? right.expression : right;
  const declared = reading.declarationOf(list);
  return (
    Boolean(declared?.getText().includes(`${node.expression.getText()}.split("\\n")`)) &&
    `reads ${reading.quote(node)}, which is one character. The loop counts the items of ${reading.quote(list)}.`
  );
};

/** `a[i] === b[1]` */
const oneForI: Rule = (node, reading) => {
  if (!reading.uses(node, "==", "===", "!=", "!==")) return;
  const items = [node.left, node.right].filter(reading.ts.isElementAccessExpression);
  const [fixed, moving] = ["1", "i"].map((index) =>
    items.find((it) => it.argumentExpression.getText() === index),
  );
  return (
    fixed &&
    moving &&
    `reads ${reading.quote(fixed)}, with the digit 1, on every lap. Should that be the letter i?`
  );
};

const findsTheFirstCopy: Rule = (node, reading) => {
  const { ts } = reading;
  if (reading.methodOf(node) !== "indexOf" || !ts.isCallExpression(node)) return;
  const [word, wanted] = [node.expression.getChildAt(0), node.arguments[0]];
  const loop = node.arguments.length === 1 && reading.declarationOf(wanted)?.parent.parent;
  return (
    loop &&
    ts.isForOfStatement(loop) &&
    loop.expression.getText() === word.getText() &&
    `has ${reading.quote(node)}, which is the place of the first such item. For a repeat, that is not the place that the loop has reached.`
  );
};

/** `const j = word.indexOf(letter); if (!used[j]) ...` */
const neverFindsTheSecondCopy: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isVariableDeclaration(node) || !node.initializer) return;
  const word = /^(\w+)\.indexOf\([^,]+\)$/.exec(node.initializer.getText())?.[1];
  const loop = word && reading.loopAround(node);
  if (!loop || reading.kindOf(node.initializer.getChildAt(0).getChildAt(0)) !== "string") return;
  const place = node.name.getText();
  return (
    !reading.changes(loop, word) &&
    !reading.changes(loop, place) &&
    loop.getText().split(".indexOf(").length === 2 &&
    loop.getText().includes(`[${place}] = true`) &&
    `has indexOf, which gives the first copy in ${word} every time, whatever has been noted about that place.`
  );
};

export const INDEX_SLIPS = [
  neverFindsTheSecondCopy,
  findsTheFirstCopy,
  oneForI,
  readsTextForList,
  badIndex,
  changesAnotherItem,
  readsNoLetter,
  pushesAfterTheEnd,
];
