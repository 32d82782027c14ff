// One folder for all that the tests write, which goes when they end.

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "wordle-kit-")));
  process.env.TEST_FOLDERS = root;
  return () => rmSync(root, { recursive: true, force: true });
}
