import { InputError, messageOf } from "../../grader/core/errors";
import { readLine } from "../../grader/core/stdin";
import type { Code } from "./game";
import type { Screen } from "./terminal";
import { choosePalette, isColourBlindWord } from "./tiles";

/** Runs a program on your Wordle.ts, and turns a crash into advice. */
export async function start(
  help: string,
  program: (code: Code, words: string[], screen: Screen) => void,
): Promise<void> {
  const args = process.argv.slice(2);
  if (args.some((arg) => arg === "--help" || arg === "-h")) return console.log(help);
  const palette = choosePalette(process.env, process.stdout.isTTY, args.some(isColourBlindWord));
  const screen = { write: (text: string) => process.stdout.write(text), readLine, palette };
  try {
    program(
      await import("../Wordle"),
      args.filter((arg) => !isColourBlindWord(arg)),
      screen,
    );
  } catch (error) {
    const isOurs = error instanceof InputError;
    console.error(
      isOurs
        ? error.message
        : `Your code stopped: ${messageOf(error).trim()}\nRun npm test to find out why.`,
    );
    process.exitCode = isOurs ? 2 : 1;
  }
}
