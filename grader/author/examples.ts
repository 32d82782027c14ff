// What tests/suite.ts imports in a student's template.

import { join } from "node:path";
import { readJson, ROOT } from "../core/files";
import type { Suite } from "../engine/check";
import type { StageOfChecks } from "./index";
import { KEY_FILE, statedStage, type Key } from "./key";
import { suiteOf } from "./suite";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- The author's types are compiled away.
type Untyped = any;

type Stage = Omit<StageOfChecks, "call"> & {
  call: string | ((code: Untyped, ...args: Untyped[]) => unknown);
};

export function releasedKey(): Key {
  return readJson(join(ROOT, KEY_FILE)) as Key;
}

export function examplesSuite(stages: Stage[]): Suite {
  const key = releasedKey();
  const asWritten = stages.map((stage) => {
    const released = key.stages.find(({ id }) => id === stage.id);
    const stated = statedStage(stage, released?.call.uses ?? []);
    const { stubs, hasSection, call } = released ?? stated;
    const name = stated.call.source ? call.name : stated.call.name;
    return { ...stated, stubs, hasSection, call: { ...stated.call, name } };
  });
  return suiteOf({ ...key, stages: asWritten });
}
