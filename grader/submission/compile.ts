import { SourceMap } from "node:module";
import type * as TypeScript from "typescript";
import type { Comment } from "../core/probe";
import { compilerOptions, typescript } from "../core/typescript";
import type { Runnable } from "../sandbox/sandbox";
import { instrument } from "./instrument";
import { commentsOf, declaredNames } from "./outline";
import { slipsIn } from "./slips";

export interface Program extends Runnable {
  text: string;
  declared: string[];
  comments: Comment[];
  slips: string[];
}

export interface Unreadable {
  summary: string;
  advice: string[];
  line?: number;
}

const MERGE_MARKER = 1185;
/** Fixed, since how deep the stack lets the compiler go depends on what it has compiled before. */
const DEEPEST = 1000;
const LONGEST_CODE = 2_000_000;

/** The same words for every limit, since a file may pass either of two first. */
export const TOO_MUCH: Unreadable = {
  summary:
    "The file is nested too deeply for TypeScript to read, or needs too much time or memory.",
  advice: ["Look for a long run of brackets, or for generated code."],
};

/**
 * Types are dropped unchecked, so a type error does not stop the stages that work. A RangeError
 * means that the file is too much, and leaves the compiler unfit for another.
 */
export function compile(text: string): Program | Unreadable {
  if (text.trim() === "") {
    return { summary: "The file is empty.", advice: ["Was it saved, and then committed?"] };
  }
  const ts = typescript();
  let file: TypeScript.SourceFile | undefined;
  const emit = (sourceMap: boolean): TypeScript.TranspileOutput =>
    ts.transpileModule(text, {
      compilerOptions: { ...compilerOptions(), sourceMap, removeComments: true },
      reportDiagnostics: true,
      transformers: {
        before: [(context) => (source) => instrument((file = shallow(source)), context)],
      },
    });
  const { outputText, diagnostics = [] } = emit(false);
  let map: SourceMap | undefined;
  if (outputText.length > LONGEST_CODE) throw new RangeError("the compiled file is too long");
  if (diagnostics.length > 0) return unreadable(text, diagnostics);
  if (!file) throw new Error("the compiler gave no syntax tree");

  const swaps = file.statements
    .filter(ts.isClassDeclaration)
    .flatMap(({ name }) => (name ? [`${name.text}(__standIn) { ${name.text} = __standIn; }`] : []));
  return {
    text,
    code: `${outputText}\nexports.__swap = { ${swaps.join(", ")} };`,
    declared: declaredNames(file),
    comments: commentsOf(file),
    slips: slipsIn(file),
    lineAt(line, column) {
      map ??= new SourceMap(JSON.parse(emit(true).sourceMapText ?? ""));
      const entry = map.findEntry(line - 1, column - 1);
      return "originalLine" in entry ? entry.originalLine + 1 : undefined;
    },
  };
}

function shallow<N extends TypeScript.Node>(node: N, depth = 0): N {
  if (depth > DEEPEST) throw new RangeError("the file is nested too deeply");
  node.forEachChild((child) => void shallow(child, depth + 1));
  return node;
}

/** Only the first error is told: the others are mostly its echoes. */
function unreadable(text: string, diagnostics: TypeScript.Diagnostic[]): Unreadable {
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
  const [first] = diagnostics.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));
  // The compiler notices a missing brace only at the end of the file, far from where it belongs.
  const opening = first.relatedInformation?.[0];
  if (opening && text[opening.start ?? -1] === "{") {
    const line = lineAt(opening.start);
    return {
      summary: `There is a syntax error: the { on line ${line} is never closed.`,
      advice: ["A } is missing, either its own or that of a loop or an `if` inside it."],
      line,
    };
  }
  const line = lineAt(first.start);
  const message = typescript().flattenDiagnosticMessageText(first.messageText, " ");
  return {
    summary: `There is a syntax error on line ${line}: ${message}`,
    advice: ["If that line looks right, look above it for a missing bracket, brace or quote."],
    line,
  };
}
