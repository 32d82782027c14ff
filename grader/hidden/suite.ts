import { publicSuite } from "../../tests/suite";
import type { Suite } from "../engine/check";
import type { Key } from "./key/key";
import { stage1 } from "./stage-1";
import { stage2 } from "./stage-2";
import { stage3a } from "./stage-3a";
import { stage3b } from "./stage-3b";
import { stage3c } from "./stage-3c";
import { stage3d, tableFingerprint } from "./stage-3d";
import { stage4 } from "./stage-4";
import { makeSweep } from "./key/sweep";

export function fullSuite(key: Key, seed: number): Suite {
  const sweep = makeSweep(key, seed);
  return {
    ...publicSuite,
    name: "full",
    hidden: [
      stage1(seed),
      stage2(sweep),
      stage3a(sweep),
      stage3b(sweep),
      stage3c(sweep),
      stage3d(sweep),
      stage4,
    ],
    probeFiles: [...publicSuite.probeFiles, "grader/hidden/probes"],
    fingerprints: tableFingerprint,
    whenDone: "Every check passes. Well done! If you like, try an idea from ASSIGNMENT.md.",
  };
}
