import { trace } from "../../../solution/extras/trace";
import * as solution from "../../../solution/Wordle";
import { pairsToExplore, sideBySide } from "../../../starter/given/explorer";
import { choosePalette, isColourBlindWord } from "../../../starter/given/tiles";
import { parseFlags, type Io } from "../../cli/command";

export const help = `
Usage: explore [GUESS SECRET] [--colour-blind]

Shows the solution's naive marks and its Hint side by side, and then the two
passes step by step. With no words, it shows the pairs of the handout.`;

export async function run(args: string[], io: Io): Promise<number> {
  const { positionals } = parseFlags(
    args.filter((arg) => !isColourBlindWord(arg)),
    {},
    2,
  );
  const palette = choosePalette(io.env, io.outIsTerminal, args.some(isColourBlindWord));
  for (const pair of pairsToExplore(positionals))
    io.out(sideBySide(solution, pair, palette) + trace(...pair));
  return 0;
}
