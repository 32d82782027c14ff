// Joins the full suite, the key and the settings.

import { makePlan, type Plan } from "../engine/points";
import { loadKey, type Key } from "../hidden/key/key";
import { fullSuite } from "../hidden/suite";
import type { Settings } from "../core/settings";

let key: Promise<Key> | undefined;

export function currentKey(): Promise<Key> {
  return (key ??= loadKey(async (sources) => {
    // Imported only now, because the bundle has neither.
    const { makeStarter } = await import("../release/make-starter");
    const { buildKey } = await import("../hidden/key/build-key");
    return buildKey(sources, makeStarter());
  }));
}

export async function fullPlan(settings: Settings): Promise<Plan> {
  return makePlan(fullSuite(await currentKey(), settings.seed), settings);
}
