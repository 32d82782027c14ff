import { parseArgs, type ParseArgsConfig } from "node:util";
import { InputError, messageOf } from "../core/errors";
import { readLine } from "../core/stdin";
import type { Clock } from "../github/client";
import { oneLine, withoutCommands } from "../report/plain";

/** Results go to `out`; progress and warnings go to `err`. Neither adds a line break. */
export interface Io {
  out(text: string): void;
  err(text: string): void;
  env: Record<string, string | undefined>;
  /** Whether a person is watching each stream. */
  outIsTerminal: boolean;
  errIsTerminal: boolean;
  clock: Clock;
  /** Null when the input has ended. */
  readLine(): string | null;
}

/** What a file in this folder exports. */
export interface Command {
  help: string;
  /** Gives the exit status, or throws. */
  run(args: string[], io: Io): Promise<number>;
}

/** A command is loaded only when it is called, which keeps the start quick. */
export type Commands = Record<string, { summary: string; load(): Promise<Command> }>;

type Flags = NonNullable<ParseArgsConfig["options"]>;
type Parsed<F extends Flags> = ReturnType<typeof parseArgs<{ options: F; allowPositionals: true }>>;

export function parseFlags<F extends Flags>(
  args: string[],
  options: F,
  mostArguments = 0,
): Parsed<F> {
  let parsed: Parsed<F>;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new InputError(`${messageOf(error).split(/\.\s/)[0]}. See --help.`);
  }
  const extra = parsed.positionals[mostArguments];
  if (extra !== undefined) {
    throw new InputError(
      `Unexpected argument ${JSON.stringify(extra)}. With npm run, put -- before the flags.`,
    );
  }
  return parsed;
}

/** A message may quote a student. */
function safeLine(message: string): string {
  return `${withoutCommands(oneLine(message))}\n`;
}

export function say(io: Io, message: string): void {
  io.out(safeLine(message));
}

export function warn(io: Io, message: string): void {
  io.err(safeLine(message));
}

export function oneOf<T extends string>(flag: string, value: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === value);
  if (choice !== undefined) return choice;
  throw new InputError(`--${flag} takes ${choices.join(", ")}; not ${JSON.stringify(value)}.`);
}

export function required(name: string, value: string | undefined): string {
  if (!value) throw new InputError(`${name} is required. See --help.`);
  return value;
}

export async function runCommand(commands: Commands, argv: string[], io: Io): Promise<number> {
  const [name = "--help", ...args] = argv;
  const asksForHelp = (arg: string): boolean => arg === "--help" || arg === "-h";
  try {
    if (asksForHelp(name)) {
      io.out(overview(commands));
      return 0;
    }
    if (!Object.hasOwn(commands, name)) {
      const names = Object.keys(commands).join(", ");
      throw new InputError(`Unknown command ${JSON.stringify(name)}. The commands are ${names}.`);
    }
    const command = await commands[name].load();
    if (!args.some(asksForHelp)) return await command.run(args, io);
    io.out(`${command.help.trim()}\n`);
    return 0;
  } catch (error) {
    warn(io, messageOf(error));
    return error instanceof InputError ? 2 : 1;
  }
}

function overview(commands: Commands): string {
  const rows = Object.entries(commands).map(([name, it]) => `  ${name.padEnd(12)}${it.summary}\n`);
  return `Usage: wordle-kit COMMAND [--help]\n\n${rows.join("")}`;
}

/** Runs a command as this process. */
export async function main(commands: Commands, argv = process.argv.slice(2)): Promise<void> {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (error.code !== "EPIPE") throw error;
  });
  process.exitCode = await runCommand(commands, argv, {
    out: (text) => process.stdout.write(text),
    err: (text) => process.stderr.write(text),
    env: process.env,
    readLine,
    outIsTerminal: process.stdout.isTTY === true,
    errIsTerminal: process.stderr.isTTY === true,
    clock: { now: Date.now, sleep: (ms) => new Promise((wake) => setTimeout(wake, ms)) },
  });
}
