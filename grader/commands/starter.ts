import { join } from "node:path";
import { ROOT, writeWhole } from "../files";
import { makeStarter } from "../release/starter";
import { parseFlags, type Io } from "./command";

export const help = `
Usage: starter [--print]

Writes starter/Wordle.ts anew from solution/Wordle.ts. With --print, it only
shows what that would be.`;

export async function run(args: string[], io: Io): Promise<number> {
  const { values } = parseFlags(args, { print: { type: "boolean" } });
  if (values.print) io.out(makeStarter());
  else writeWhole(join(ROOT, "starter", "Wordle.ts"), makeStarter());
  return 0;
}
