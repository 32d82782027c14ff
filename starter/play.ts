// `npm run play`: the game, on your own code.

import { listed } from "../grader/engine/values";
import { InputError } from "../grader/core/errors";
import { commonWords, fiveLetters, missingStages, promptly, WELCOME } from "./given/game";
import { start } from "./given/start";
import { terminalOn } from "./given/terminal";

void start("Usage: npm run play [SECRET] [colour-blind]", (code, [secret, extra], screen) => {
  if (extra !== undefined)
    throw new InputError(`Give one practice secret at most, not "${extra}" too.`);
  const missing = promptly(() => missingStages(code));
  if (missing.length > 0) {
    throw new InputError(`The game still needs stage ${listed(missing)}. Run npm test to go on.`);
  }
  const words = secret === undefined ? commonWords(code) : [fiveLetters(secret)];
  screen.write(WELCOME);
  new code.WordleGame(new code.Wordle(words, Math.random), terminalOn(screen)).play();
});
