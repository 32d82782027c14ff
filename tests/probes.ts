// Every probe that the public checks use. The given ones are in support/, and new ones go here.

import { Probe } from "../grader/core/probe";
import { Student } from "./support/probes";

export * from "./support/game-probes";
export * from "./support/play-probes";
export * from "./support/probes";
export type { Probe, Student };
