// `npm run play`: the game, on your own code.

import { InputError } from "../grader/core/errors";
import { checkReady, commonWords, fiveLetters, WELCOME } from "./given/game";
import { start } from "./given/start";
import { terminalOn } from "./given/terminal";

start("Usage: npm run play [SECRET] [colour-blind]", (code, [secret, extra], screen, own) => {
  if (extra !== undefined)
    throw new InputError(`Give one practice secret at most, not "${extra}" too.`);
  checkReady(own);
  const words = secret === undefined ? commonWords(code) : [fiveLetters(secret)];
  screen.write(WELCOME);
  new code.WordleGame(new code.Wordle(words, Math.random), terminalOn(screen)).play();
});
