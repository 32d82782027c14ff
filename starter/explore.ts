// `npm run explore`: your naive marks and your Hint, side by side.

import { pairsToExplore, sideBySide } from "./given/explorer";
import { promptly } from "./given/game";
import { start } from "./given/start";

void start("Usage: npm run explore [GUESS SECRET] [colour-blind]", (code, words, screen) => {
  for (const pair of pairsToExplore(words)) {
    screen.write(promptly(() => sideBySide(code, pair, screen.palette)));
  }
});
