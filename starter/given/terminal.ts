import { isatty } from "node:tty";
import type * as Module from "../Wordle";
import { tiles, type Palette } from "./tiles";

export interface Screen {
  write(text: string): void;
  /** Null when the input has ended. */
  readLine(): string | null;
  palette: Palette;
}

export function terminalOn(screen: Screen): Module.Terminal {
  return {
    read() {
      screen.write("Your guess: ");
      const line = screen.readLine();
      // At a keyboard, the Enter key has ended the line already.
      if (line === null || !isatty(0)) screen.write(`${line ?? ""}\n`);
      return line;
    },
    say: (message) => screen.write(`${message}\n`),
    show: (guess, hint) =>
      screen.write(`  ${tiles(guess, hint.marks(), screen.palette)}  ${hint.marks()}\n`),
  };
}
