// Variables that are declared in the wrong place, or get no first value.

import type { Node, Rule } from "./reading";

const USED_TOO_EARLY = [2448, 2449];
const NEVER_GIVEN_A_VALUE = [2454, 2565];

const usedBeforeItsTime: Rule = (node, reading) => {
  const isEarly = reading.hasError(node, ...USED_TOO_EARLY);
  const declared = isEarly && reading.declarationOf(node);
  if (declared && reading.lineOf(declared) === reading.lineOf(node))
    return `declares a new ${reading.quote(node)} from itself. To change the one that exists, leave out the let or const.`;
  if (declared)
    return `uses ${reading.quote(node)} before line ${reading.lineOf(declared)} declares it.`;
  return (
    reading.hasError(node, ...NEVER_GIVEN_A_VALUE) &&
    `uses ${reading.quote(node)}, which may have no value yet. Until it gets a first one, such as 0, "" or [], it is undefined.`
  );
};

/** `let greens;` has no type for the checker to complain of. */
const addsToNothing: Rule = (node, reading) => {
  const target = reading.uses(node, "=") ? undefined : reading.targetOf(node);
  const declared = target && reading.declarationOf(target);
  if (!declared || !reading.ts.isVariableDeclaration(declared) || declared.initializer) return;
  if (declared.type || !reading.ts.isVariableStatement(declared.parent.parent)) return;
  const name = reading.quote(target);
  const isSet = (it: Node): boolean => reading.uses(it, "=") && it.left.getText() === name;
  return (
    !reading.within(declared.parent.parent.parent).some(isSet) &&
    `adds to ${name}, which line ${reading.lineOf(declared)} gives no first value. So it starts as undefined, not as 0 or "".`
  );
};

const hidesAnother: Rule = (node, reading) => {
  const { ts, checker } = reading;
  if (!ts.isVariableDeclaration(node) || !ts.isIdentifier(node.name)) return;
  const { text: name } = node.name;
  const block = node.parent.parent.parent;
  if (!ts.isVariableStatement(node.parent.parent) || !ts.isBlock(block)) return;
  if (ts.isFunctionLike(block.parent)) return;
  const outer = checker.resolveName(
    name,
    block.parent,
    ts.SymbolFlags.Variable,
    true,
  )?.valueDeclaration;
  const functionOf = (it: Node): Node | undefined => ts.findAncestor(it, ts.isFunctionLike);
  if (!outer || outer === node || outer.pos > node.pos || functionOf(outer) !== functionOf(node))
    return;
  const line = reading.lineOf(outer);
  const fact = `declares a second ${name}, which ends at the } of its block. The ${name} of line ${line} does not change.`;
  const first = ts.isVariableDeclaration(outer) ? outer.initializer?.getText() : undefined;
  if (first === node.initializer?.getText())
    return `${fact} This one starts afresh each time. Is line ${line} enough by itself?`;
  const isConstant = ts.getCombinedNodeFlags(outer) & ts.NodeFlags.Const;
  return `${fact} To change it, leave out the let or const here${isConstant ? ", and declare it with let there" : ""}.`;
};

const keptInALocal: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isVariableDeclaration(node)) return;
  const maker = ts.findAncestor(node, ts.isConstructorDeclaration);
  const name = reading.quote(node.name);
  const field = maker?.parent.members.find((it) => it.name?.getText() === name);
  return (
    field !== undefined &&
    ts.isPropertyDeclaration(field) &&
    !reading.changes(field.parent, `this.${name}`) &&
    `declares a local variable ${name}, which is gone when the constructor ends. Nothing sets the field, this.${name}.`
  );
};

const copiesBackwards: Rule = (node, reading) => {
  const { ts } = reading;
  const maker = reading.uses(node, "=") && ts.findAncestor(node, ts.isConstructorDeclaration);
  if (!maker || !/^this\.\w+$/.test(node.right.getText()) || !ts.isIdentifier(node.left)) return;
  const field = reading.declarationOf(node.right);
  return (
    Boolean(field && ts.isPropertyDeclaration(field) && !field.initializer) &&
    !reading.changes(maker.parent, node.right.getText()) &&
    `copies from ${reading.quote(node.right)}, which nothing sets. = stores into its left side: are the two sides the wrong way round?`
  );
};

/** `counts[letter] += 1`, where counts starts as {} and nothing else sets an entry. */
const addsToNoEntry: Rule = (node, reading) => {
  const { ts } = reading;
  const entry = reading.uses(node, "=", "??=", "||=") ? undefined : reading.targetOf(node);
  const declared =
    entry && ts.isElementAccessExpression(entry) && reading.declarationOf(entry.expression);
  if (!declared || !ts.isVariableDeclaration(declared)) return;
  const name = declared.name.getText();
  const setsOne = (it: Node): boolean =>
    (reading.uses(it, "=", "??=", "||=") && it.left.getText().startsWith(name)) ||
    (ts.isCallExpression(it) && it.getText().includes(name));
  return (
    /^\{\s*\}$/.test(declared.initializer?.getText() ?? "") &&
    !reading.within(declared.parent.parent.parent).some(setsOne) &&
    `counts in ${reading.quote(entry)}, which nothing gives a first value. It starts as undefined, not as 0, and the result is NaN: not a number.`
  );
};

const isNeverRead: Rule = (node, reading) => {
  const { ts } = reading;
  // One that is declared further in may only be out of reach, and another rule says so.
  if (!ts.isVariableDeclaration(node) || !ts.isFunctionLike(node.parent.parent.parent?.parent))
    return;
  const uses = reading
    .within(node.parent.parent.parent)
    .filter((it) => it !== node.name && ts.isIdentifier(it) && it.text === node.name.getText());
  const isAddedTo = ({ parent }: Node): boolean =>
    (reading.methodOf(parent.parent) === "push" && ts.isPropertyAccessExpression(parent)) ||
    (reading.uses(parent, "+=") &&
      uses.includes(parent.left) &&
      ts.isExpressionStatement(parent.parent));
  return (
    uses.length > 0 &&
    uses.every(isAddedTo) &&
    /^(\[\]|""|'')$/.test(node.initializer?.getText() ?? "") &&
    `declares ${reading.quote(node.name)}, which is filled but never used. Should it be returned, or kept in a field?`
  );
};

const outlivesTheCall: Rule = (node, reading) => {
  const { ts } = reading;
  if (!ts.isVariableDeclaration(node) || !ts.isSourceFile(node.parent.parent.parent)) return;
  if (!/^(\[\]|""|''|0)$/.test(node.initializer?.getText() ?? "")) return;
  const name = node.name.getText();
  const changes = reading.within(reading.file).filter((it) => {
    const target =
      reading.methodOf(it) === "push" ? it.getChildAt(0).getChildAt(0) : reading.targetOf(it);
    const isIt = target?.getText() === name && reading.declarationOf(target) === node;
    return isIt && ts.findAncestor(it, ts.isFunctionLike);
  });
  const startsAfresh = (it: Node): boolean =>
    reading.uses(it, "=") && !it.right.getText().includes(name);
  return (
    changes.length > 0 &&
    !changes.some(startsAfresh) &&
    `declares ${name} outside every function, and line ${reading.lineOf(changes[0])} adds to it. So it keeps what earlier calls left there.`
  );
};

export const VARIABLE_SLIPS = [
  outlivesTheCall,
  copiesBackwards,
  usedBeforeItsTime,
  addsToNothing,
  hidesAnother,
  keptInALocal,
  addsToNoEntry,
  isNeverRead,
];
