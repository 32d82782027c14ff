import type { Commands } from "../cli/command";
import { shippedCommands } from "./shipped-commands";

export const commands: Commands = {
  demo: { summary: "grade an example that has the classic bug", load: () => import("../wordle/commands/demo") },
  "demo:class": {
    summary: "make a synthetic class and grade it",
    load: () => import("../wordle/commands/demo-class"),
  },
  ...shippedCommands(async (settings) => (await import("../wordle/full-suite")).fullPlan(settings)),
  release: {
    summary: "write the student template and the grader bundle",
    load: () => import("../commands/release"),
  },
  collect: {
    summary: "fetch the class's submissions from GitHub",
    load: () => import("../commands/collect"),
  },
  class: { summary: "grade a whole class", load: () => import("../commands/class") },
  post: {
    summary: "put official grades on the students' pull requests",
    load: () => import("../commands/post"),
  },
  play: { summary: "play the game on the solution", load: () => import("../wordle/commands/play") },
  explore: {
    summary: "show the naive and the right marks side by side",
    load: () => import("../wordle/commands/explore"),
  },
  starter: {
    summary: "write starter/Wordle.ts anew from the solution",
    load: () => import("../commands/starter"),
  },
};
