// The kit beside plain vitest. docs/benchmark.md has the method.

import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { main, oneOf, parseFlags, say, type Io } from "../grader/cli/command";
import { inParallel } from "../grader/cli/parallel";
import { finished, syntheticClass } from "../grader/wordle/synthetic";
import { ROOT, writeWhole } from "../grader/core/files";
import { baselineIn } from "./baseline";
import { measure, median, type Measured } from "./measure";

const help = `
Usage: bench [--only one|class|large]

Measures the kit beside plain vitest. All of it takes about a quarter of an hour.`;

const KIT = join(ROOT, "dist", "grader", "cli.js");
const ROUNDS = 15;
const seconds = (value: number): string => `${value.toFixed(2)} s`;

async function oneSubmission(work: string, io: Io): Promise<void> {
  await measure([KIT, "release", "--out", work], work, /Wrote/);
  const [own, template] = [join(work, "one"), join(work, "template")];
  for (const folder of [own, join(template, "starter")])
    writeWhole(join(folder, "Wordle.ts"), finished());
  symlinkSync(join(ROOT, "node_modules"), join(template, "node_modules"), "junction");
  const vitest = baselineIn(own);

  // In turns, so that a slow spell of the machine falls on all three alike.
  const times: number[][] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    times[0].push((await measure(vitest, own, /30 passed/)).seconds);
    times[1].push(
      (await measure([join(work, "grader", "index.js"), "grade", own], own, /Every check passes/))
        .seconds,
    );
    times[2].push(
      (await measure(["-r", "./scripts/ready.js", "scripts/test.js"], template, /git push/))
        .seconds,
    );
  }
  const [baseline, bundle, student] = times.map(median);
  say(io, `One submission, plain vitest: ${seconds(baseline)}`);
  say(
    io,
    `One submission, the bundle:   ${seconds(bundle)}, ${(bundle / baseline).toFixed(2)} times as long (target: 1)`,
  );
  say(
    io,
    `A student's npm test:         ${seconds(student)}, ${(student / baseline).toFixed(2)} times as long (target: 2)`,
  );
}

async function gradeClass(work: string, size: number): Promise<Measured & { folders: string[] }> {
  const root = join(work, `class-${size}`);
  const folders = syntheticClass(size).map(({ username, text }) => {
    writeWhole(join(root, username, "Wordle.ts"), text);
    return join(root, username);
  });
  const args = [KIT, "class", root, "--out", join(work, `out-${size}`)];
  return { ...(await measure(args, work, / 0 missing, 0 with a grader error/)), folders };
}

async function wholeClass(work: string, only: string | undefined, io: Io): Promise<void> {
  const small = await gradeClass(work, 300);
  say(io, `A class of 300, the kit:      ${seconds(small.seconds)}`);
  if (only !== "large") {
    const runs = small.folders.map(baselineIn);
    const start = performance.now();
    await inParallel(runs, availableParallelism(), (args) => measure(args, work, /Tests .*\(30\)/));
    const baseline = (performance.now() - start) / 1000;
    say(
      io,
      `A class of 300, plain vitest: ${seconds(baseline)}; the kit is ${(baseline / small.seconds).toFixed(2)} times as fast (target: 3)`,
    );
  }
  if (only !== "class") {
    const large = await gradeClass(work, 3000);
    say(
      io,
      `A class of 3,000, the kit:    ${seconds(large.seconds)}, ${(large.seconds / small.seconds).toFixed(1)} times as long as 300 (target: 11)`,
    );
    if (large.peakBytes > 0)
      say(
        io,
        `Its peak memory, in all:      ${Math.round(large.peakBytes / 1e6)} MB (target: 1000)`,
      );
  }
}

async function run(args: string[], io: Io): Promise<number> {
  const { values } = parseFlags(args, { only: { type: "string" } });
  const only = values.only && oneOf("only", values.only, ["one", "class", "large"]);
  const work = mkdtempSync(join(tmpdir(), "wordle-bench-"));
  try {
    symlinkSync(join(ROOT, "node_modules"), join(work, "node_modules"), "junction");
    await measure(["-r", "ts-node/register", "grader/entries/prepare.ts"], ROOT, /^$/);
    say(
      io,
      `Node ${process.versions.node} on ${process.platform}, ${availableParallelism()} cores of ${cpus()[0].model}`,
    );
    if (!only || only === "one") await oneSubmission(work, io);
    if (only !== "one") await wholeClass(work, only, io);
    return 0;
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

void main({ bench: { summary: "", load: async () => ({ help, run }) } }, [
  "bench",
  ...process.argv.slice(2),
]);
