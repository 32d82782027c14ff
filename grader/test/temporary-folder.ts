// One folder for all that the tests write, which goes when they end.

import { chmodSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "wordle-kit-")));
  // Else a test of what the user "nobody" can read would pass for the wrong reason.
  chmodSync(root, 0o755);
  process.env.TEST_FOLDERS = root;
  return () => rmSync(root, { recursive: true, force: true });
}
