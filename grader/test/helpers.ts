import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { runCommand } from "../commands/command";

const folders = [];
afterAll(() => folders.forEach((path) => rmSync(path, { recursive: true, force: true })));

/** A new folder holding `files`, by relative path. It is removed after the test file. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "wordle-kit-")));
  folders.push(root);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** Runs a command in this process, so that coverage sees it. `command` is its module. */
export async function run(command, args = [], env = {}, { lines = [], isTerminal = false } = {}) {
  let out = "";
  let err = "";
  // Waiting takes no time, but is added up.
  let waited = 0;
  const status = await runCommand(
    { it: { summary: "", load: async () => command } },
    ["it", ...args],
    {
      out: (text) => (out += text),
      err: (text) => (err += text),
      env,
      readLine: () => lines.shift() ?? null,
      outIsTerminal: isTerminal,
      errIsTerminal: isTerminal,
      clock: { now: () => Date.now() + waited, sleep: async (ms) => void (waited += ms) },
    },
  );
  return { status, out, err, waited };
}
