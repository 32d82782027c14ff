// `npm run explore`: your Hint step by step, and then beside your naive marks. Or any other call.

import { explore, pairsToExplore } from "./given/explorer";
import { exploreOneCall } from "./given/one-call";
import { start } from "./given/start";

start(
  "Usage: npm run explore [GUESS SECRET [MARKS]] [colour-blind]\n       npm run explore call",
  (_, words, screen, own) =>
    words.join() === "call"
      ? exploreOneCall(own, screen)
      : explore(own, pairsToExplore(words), screen, words.length > 0),
  { isTraced: true },
);
