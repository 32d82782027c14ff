// `npm run explore call`. The call is read as a line, since every shell mangles quotes its own way.

import { compileFunction } from "node:vm";
import { CodeError, type LocalModule } from "../../grader/cli/local-module";
import { InputError } from "../../grader/core/errors";
import { pointAtFirstWrong } from "../../grader/trace/first-wrong";
import { shown, type Step } from "../../grader/trace/recorder";
import { stepTable } from "../../grader/trace/step-table";
import { drawClaims } from "./claims";
import type { Code } from "./game";
import type { Screen } from "./terminal";

const EXAMPLE = 'countGreens("skate", "score")';

export function exploreOneCall(own: LocalModule<Code>, screen: Screen): void {
  screen.write(`Paste or type one call, such as ${EXAMPLE}, and press Enter:\n`);
  // As in the handout, a comment may say what the call should give.
  const [call, expected] = (screen.readLine() ?? "").split(/ *\/\/ gives "(.*)"\s*$/);
  const run = callOn(own, call);
  const steps: Step[] = [];
  const printSteps = (hasRunAway: boolean): void =>
    screen.write(`\n${stepTable(steps, hasRunAway).join("\n")}\n\n`);
  try {
    const answer = own.record(steps, run);
    const { variable = "" } = steps.findLast(({ kind }) => kind === "return")?.held ?? {};
    const isWrong = expected !== undefined && typeof answer === "string" && answer !== expected;
    const verdict = isWrong ? pointAtFirstWrong(steps, variable, "It", expected, answer) : [];
    drawClaims(steps, /(?:claimGreens|Hint)\(.*, *["'](\w+)["']\)/.exec(call)?.[1] ?? "");
    printSteps(false);
    screen.write(`${[`It gives ${shown(answer)}`, ...verdict].join("\n")}\n`);
  } catch (error) {
    printSteps(error instanceof CodeError && error.hasRunAway);
    throw error;
  }
}

function callOn(own: LocalModule<Code>, line: string): () => unknown {
  // A report has words and a colon in front of its call.
  const call = line.trim().replace(/^[\w ]+: |;$/g, "");
  const name = /^\[?(?:new )?(\w+)\(/.exec(call)?.[1];
  const refusal = new InputError(`That is not a whole call. It should look like ${EXAMPLE}`);
  if (!name) throw refusal;
  own.need(name as keyof Code);
  try {
    return compileFunction(`return ${call}`, [], {
      contextExtensions: [own.exports],
    }) as () => unknown;
  } catch {
    throw refusal;
  }
}
