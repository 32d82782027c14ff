// The questions that a rule can ask about a file.

import type * as TypeScript from "typescript";
import { typescript } from "../../submission/typescript";
import type { Checked } from "../typecheck";

export type Node = TypeScript.Node;

/** Gives the words that follow "Line 12", if this node is a slip. They must be true of any file. */
export type Rule = (node: Node, reading: Reading) => string | false | undefined;

export type Kind = "string" | "array" | "function" | "number" | "boolean" | "other";

const LONGEST_QUOTE = 40;

export class Reading {
  readonly ts = typescript();
  readonly file: TypeScript.SourceFile;
  readonly checker: TypeScript.TypeChecker;
  private readonly codes = new Map<string, number[]>();

  constructor(
    { file, checker, errors }: Checked,
    readonly placeholder: string,
    /** Of the words in the calls that have failed. */
    readonly lengths: number[],
  ) {
    this.file = file;
    this.checker = checker;
    for (const { start = 0, length = 0, code } of errors) {
      const span = `${start} ${start + length}`;
      this.codes.set(span, [...(this.codes.get(span) ?? []), code]);
    }
  }

  lineOf(node: Node): number {
    return this.file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
  }

  quote(node: Node): string {
    const text = node.getText().replace(/\s+/g, " ");
    return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  }

  /** The type checker has one of these complaints about just this node. */
  hasError(node: Node, ...codes: number[]): boolean {
    return (
      this.codes.get(`${node.getStart()} ${node.end}`)?.some((it) => codes.includes(it)) ?? false
    );
  }

  kindOf(node: Node): Kind {
    const { checker, ts } = this;
    const found = checker.getTypeAtLocation(node);
    // A use that is an error has no type, but what it names still has.
    const symbol = found.flags & ts.TypeFlags.Any ? checker.getSymbolAtLocation(node) : undefined;
    const type = (symbol ? checker.getTypeOfSymbol(symbol) : found).getNonNullableType();
    const is = (flag: TypeScript.TypeFlags): boolean =>
      (type.isUnion() ? type.types : [type]).every(({ flags }) => flags & flag);
    if (is(ts.TypeFlags.StringLike)) return "string";
    if (is(ts.TypeFlags.NumberLike)) return "number";
    if (is(ts.TypeFlags.BooleanLike)) return "boolean";
    if (checker.isArrayType(type)) return "array";
    return type.getCallSignatures().length > 0 ? "function" : "other";
  }

  isList(node: Node): boolean {
    return ["string", "array"].includes(this.kindOf(node));
  }

  /** A field of the class around `node` that has a method of this name. */
  fieldThatHas(method: string, node: Node): string | undefined {
    const { ts, checker } = this;
    const fields = ts.findAncestor(node, ts.isClassLike)?.members.filter(ts.isPropertyDeclaration);
    const has = (field: Node): boolean =>
      Boolean(
        (checker.getTypeAtLocation(field).getProperty(method)?.flags ?? 0) & ts.SymbolFlags.Method,
      );
    return fields?.find((field) => !this.isList(field) && has(field))?.name.getText();
  }

  declarationOf(node: Node): TypeScript.Declaration | undefined {
    return this.checker.getSymbolAtLocation(node)?.valueDeclaration;
  }

  /** A binary expression with one of these operators. */
  uses(node: Node | undefined, ...operators: string[]): node is TypeScript.BinaryExpression {
    return (
      node !== undefined &&
      this.ts.isBinaryExpression(node) &&
      operators.includes(node.operatorToken.getText())
    );
  }

  /** What this node assigns to, or counts up or down. */
  targetOf(node: Node): Node | undefined {
    const { ts } = this;
    if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
      const { PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
      return [PlusPlusToken, MinusMinusToken].includes(node.operator) ? node.operand : undefined;
    }
    return this.uses(node, "=", "+=", "-=", "*=", "/=", "||=", "&&=", "??=")
      ? node.left
      : undefined;
  }

  /** Whether anything inside `scope` assigns to what is written as `name`. */
  changes(scope: Node, name: string): boolean {
    return this.within(scope).some((node) => this.targetOf(node)?.getText() === name);
  }

  loopAround(node: Node): TypeScript.IterationStatement | undefined {
    const { ts } = this;
    return ts.findAncestor(node, (it) => ts.isIterationStatement(it, false));
  }

  /** The name of the method in a call such as a.b(). */
  methodOf(node: Node): string | undefined {
    const { ts } = this;
    const isMethod = ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression);
    return isMethod
      ? (node.expression as TypeScript.PropertyAccessExpression).name.text
      : undefined;
  }

  /** The node and all below it, in the order of the text. */
  within(node: Node, found: Node[] = []): Node[] {
    found.push(node);
    node.forEachChild((child) => void this.within(child, found));
    return found;
  }

  /** Its last return or break, if every way through this statement ends in one. */
  wayOutOf(statement: TypeScript.Statement): Node | undefined {
    const { ts } = this;
    const last = this.statementsOf(statement).at(-1);
    if (!last || ts.isReturnStatement(last) || ts.isBreakStatement(last)) return last;
    if (!ts.isIfStatement(last) || !last.elseStatement) return undefined;
    return this.wayOutOf(last.thenStatement) && this.wayOutOf(last.elseStatement);
  }

  /** The statement that is `step` further on in the same block. */
  neighbour(node: Node, step: number): TypeScript.Statement | undefined {
    if (!this.ts.isBlock(node.parent)) return undefined;
    const { statements } = node.parent;
    return statements[statements.indexOf(node as TypeScript.Statement) + step];
  }

  /** The statements of a block, or the one that stands in its place. */
  statementsOf(body: TypeScript.Statement): readonly TypeScript.Statement[] {
    return this.ts.isBlock(body) ? body.statements : [body];
  }
}
