// `npm run explore`: your Hint step by step, and then beside your naive marks.

import { explore, pairsToExplore } from "./given/explorer";
import { start } from "./given/start";

start(
  "Usage: npm run explore [GUESS SECRET] [colour-blind]",
  (_, words, screen, own) => explore(own, pairsToExplore(words), screen, words.length > 0),
  { isWatched: true },
);
