// Ideas 4 and 5: hard mode, and real words only. Neither changes the game: each wraps its
// terminal, and asks again before the game sees a guess that breaks the rule.

import { findProblem, type Terminal } from "../Wordle";

function askingAgain(terminal: Terminal, objection: (guess: string) => string): Terminal {
  return {
    ...terminal,
    read() {
      for (let line = terminal.read(); line !== null; line = terminal.read()) {
        const guess = line.trim().toUpperCase();
        // The game has its own messages for nonsense.
        if (findProblem(guess) !== "" || objection(guess) === "") return line;
        terminal.say(objection(guess));
      }
      return null;
    },
  };
}

export function withHardMode(terminal: Terminal): Terminal {
  let greens = "";
  const remembering: Terminal = {
    ...terminal,
    show(guess, hint) {
      greens = hint.correctlyPlaced;
      terminal.show(guess, hint);
    },
  };
  return askingAgain(remembering, (guess) => {
    const moved = [...greens].findIndex((green, i) => green !== "-" && guess[i] !== green);
    return moved < 0 ? "" : `Hard mode: letter ${moved + 1} must stay ${greens[moved]}.`;
  });
}

export function withRealWords(terminal: Terminal, words: string[]): Terminal {
  return askingAgain(terminal, (guess) =>
    words.includes(guess) ? "" : `${guess} is not in the word list.`,
  );
}
