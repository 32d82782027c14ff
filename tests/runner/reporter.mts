import type { Reporter, TestModule } from "vitest/node";

/** Prints the one screen that the tests hand over, in place of vitest's list. */
export class OneScreen implements Reporter {
  constructor(private readonly isWatching: boolean) {}

  onTestRunEnd(modules: readonly TestModule[], errors: readonly { message: string }[]): void {
    const { stdout } = process;
    if (this.isWatching) console.clear();
    const metas = modules.flatMap((module) =>
      [...module.children.allTests()].map((test) => test.meta()),
    );
    const screen = (metas as { screen?: string }[]).find((meta) => meta.screen)?.screen;
    if (screen) {
      stdout.write(screen);
    } else {
      const [error] = [...modules.flatMap((module) => module.errors()), ...errors];
      stdout.write(`${error?.message ?? "No check ran."}\n`);
    }
    if (this.isWatching)
      stdout.write("\nSave starter/Wordle.ts to run again. Press Ctrl+C to stop.\n");
  }
}
