// The three parts of a for loop.

import type * as TypeScript from "typescript";
import type { Rule } from "./reading";

const mixesItsParts: Rule = (node, reading) => {
  const { ts } = reading;
  if (
    ts.isForStatement(node) &&
    node.condition &&
    reading.targetOf(node.condition) &&
    !reading.uses(node.condition, "=")
  )
    return "has the step where the condition belongs. The order is: for (start; condition; step).";
  if (
    (ts.isForOfStatement(node) || ts.isForInStatement(node)) &&
    reading.kindOf(node.expression) === "number"
  )
    return `loops over a number, which has no items. To count, write for (let i = 0; i < ${reading.quote(node.expression)}; i++).`;
  const target = reading.targetOf(node);
  const loop = target && reading.declarationOf(target)?.parent.parent;
  if (!loop || !ts.isForStatement(loop) || node.pos < loop.statement.pos) return;
  return (
    loop.incrementor !== undefined &&
    !ts.isForStatement(node.parent) &&
    `changes ${reading.quote(target)}, which the loop of line ${reading.lineOf(loop)} already steps on every lap.`
  );
};

const wrongBounds: Rule = (node, reading) => {
  const { ts } = reading;
  if (
    !ts.isForStatement(node) ||
    !node.initializer ||
    !ts.isVariableDeclarationList(node.initializer)
  )
    return;
  const { condition, incrementor, statement, initializer } = node;
  if (
    initializer.declarations.length !== 1 ||
    !reading.uses(condition, "<", "<=", ">", ">=", "===", "==")
  )
    return;
  const [{ name, initializer: first }] = initializer.declarations;
  const counter = reading.quote(name);
  const stepped = incrementor && reading.targetOf(incrementor)?.getText();
  if (!reading.changes(node, counter)) {
    return stepped
      ? `declares the counter ${counter}, but its step changes ${stepped}. So ${counter} never moves.`
      : `never changes its counter ${counter}. The usual step is ${counter}++.`;
  }
  if (!reading.within(condition).some((it) => it.getText() === counter))
    return `counts with ${counter}, but its condition looks only at ${reading.quote(condition.left)}.`;
  if (condition.left.getText() !== counter) return;

  const [start, limit] = [first?.getText(), condition.right.getText()];
  const isToLength = /^[\w.]+\.length$/.test(limit);
  if (start === undefined) return `gives its counter ${counter} no first value.`;
  if (start === "0" && isToLength && reading.uses(condition, ">", ">=", "===", "=="))
    return `goes round only while ${reading.quote(condition)}, which is false from the start.`;
  if (reading.uses(condition, "<", "<=") && /--|-=/.test(incrementor?.getText() ?? ""))
    return `counts ${counter} down, away from the end that its condition waits for.`;

  const indexes = reading
    .within(statement)
    .flatMap((it) =>
      ts.isElementAccessExpression(it)
        ? [it.argumentExpression]
        : reading.methodOf(it) === "charAt"
          ? [...(it as TypeScript.CallExpression).arguments]
          : [],
    )
    .map((it) => it.getText())
    .filter((it) => it.split(/\W+/).includes(counter));
  const isUsed = reading.within(statement).some((it) => it.getText() === counter);
  if (!isUsed && reading.within(statement).some(ts.isElementAccessExpression))
    return `counts with ${counter}, but nothing inside the loop uses ${counter}. So every lap looks at the same place.`;
  const hidden = ts.findAncestor(
    node.parent,
    (it) =>
      ts.isForStatement(it) && Boolean(it.initializer?.getText().startsWith(`let ${counter} `)),
  );
  if (hidden)
    return `names its counter ${counter}, as the loop of line ${reading.lineOf(hidden)} around it does. In here, the outer ${counter} cannot be reached.`;
  // A loop that looks at a neighbour, such as i - 1, has its reasons for other ends.
  if (indexes.length === 0 || indexes.some((it) => it !== counter)) return;
  if (reading.uses(condition, "<=") && (isToLength || (start === "0" && /LENGTH$/.test(limit))))
    return "counts up to and including the length. Which is the last index?";
  if (/\+= *([2-9])/.test(incrementor?.getText() ?? ""))
    return `steps ${counter} by more than 1, so it skips some indexes.`;
  const laps = Number(limit) + Number(condition.operatorToken.getText() === "<=");
  if (start === "0" && laps > 0 && reading.lengths.some((length) => length !== laps))
    return `goes round ${laps} times, however long the word is. Its .length says how many letters it has.`;
  if (start.endsWith(".length"))
    return `starts ${counter} at the length, which is one past the last index.`;
  const outer = /^(\w+)( *\+ *1)?$/.exec(start)?.[1];
  const isOuterCounter = (it: TypeScript.Node): boolean =>
    ts.isForStatement(it) && Boolean(it.initializer?.getText().startsWith(`let ${outer} `));
  if (ts.findAncestor(node.parent, isOuterCounter))
    return `starts ${counter} at ${start}, so it never looks at the places before that.`;
  if (start === "1") return `starts ${counter} at 1, so it skips the first index, which is 0.`;
  return (
    reading.uses(condition, "<") &&
    /\.length *- *1$/.test(limit) &&
    "stops before the last index: < leaves the length out already, with no - 1."
  );
};

export const COUNTER_SLIPS = [mixesItsParts, wrongBounds];
