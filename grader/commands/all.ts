import type { Commands } from "./command";
import { shippedCommands } from "./shipped";

export const commands: Commands = {
  demo: { summary: "grade an example that has the classic bug", load: () => import("./demo") },
  "demo:class": {
    summary: "make a synthetic class and grade it",
    load: () => import("./demo-class"),
  },
  ...shippedCommands(async (settings) => (await import("../plans")).fullPlan(settings)),
  release: {
    summary: "write the student template and the grader bundle",
    load: () => import("./release"),
  },
  collect: {
    summary: "fetch the class's submissions from GitHub",
    load: () => import("./collect"),
  },
  class: { summary: "grade a whole class", load: () => import("./class") },
  post: {
    summary: "put official grades on the students' pull requests",
    load: () => import("./post"),
  },
  play: { summary: "play the game on the solution", load: () => import("./play") },
  explore: {
    summary: "show the naive and the right marks side by side",
    load: () => import("./explore"),
  },
  starter: {
    summary: "write starter/Wordle.ts anew from the solution",
    load: () => import("./starter"),
  },
};
