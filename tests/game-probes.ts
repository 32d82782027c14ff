// The probes of stage 4. They pass in a random source and a terminal that follow a script.

import type { Probe } from "../grader/core/probe";
import type { Hint, Wordle } from "../starter/Wordle";
import type { Student } from "./probes";

export const parseWords: Probe<string, Student> = {
  name: "parseWords",
  uses: ["parseWords"],
  call: (text) => `parseWords(${JSON.stringify(text)})`,
  run: (student, text) => student.parseWords(text),
};

export const findProblems: Probe<string[], Student> = {
  name: "findProblems",
  uses: ["findProblem"],
  call: (guesses) => guesses.map((guess) => `findProblem("${guess}")`).join(" and "),
  run: (student, guesses) => Array.from(guesses, (guess) => student.findProblem(guess)),
};

export interface Draw {
  words: string[];
  /** What random() gives the first time. */
  roll: number;
}

const drawn = ({ words, roll }: Draw): string => `["${words.join('", "')}"], () => ${roll}`;

function scripted(roll: number): { random: () => number; calls: number } {
  const source = { calls: 0, random: (): number => (roll + 0.37 * source.calls++) % 1 };
  return source;
}

export const pickSecret: Probe<Draw, Student> = {
  name: "pickSecret",
  uses: ["pickSecret"],
  call: (draw) => `pickSecret(${drawn(draw)})`,
  run(student, { words, roll }) {
    const source = scripted(roll);
    const list = words.slice();
    return { picked: student.pickSecret(list, source.random), calls: source.calls, list };
  },
};

export const newWordle: Probe<Draw, Student> = {
  name: "newWordle",
  uses: ["Wordle", "pickSecret"],
  call: (draw) => `new Wordle(${drawn(draw)}).reveal()`,
  run(student, { words, roll }) {
    const wordle = new student.Wordle(words.slice(), scripted(roll).random);
    const own = student.pickSecret(words.slice(), scripted(roll).random);
    return { secret: wordle.reveal(), again: wordle.reveal(), own };
  },
};

/** Looks like a Hint with these marks, without running your constructor. */
function cannedHint(student: Student, guess: string, marks: string): Hint {
  const letters = (mark: string, gap: string): string =>
    Array.from(marks, (each, i) => (each === mark ? guess[i] : gap)).join("");
  const fields = {
    correctlyPlaced: letters("G", "-"),
    incorrectlyPlaced: letters("Y", "-"),
    notInPuzzle: letters("-", ""),
    marks: () => marks,
    isWin: () => marks === "GGGGG",
  };
  return Object.setPrototypeOf(fields, student.Hint?.prototype ?? null);
}

/** Your Hint is swapped for a stand-in, so that a fault in it costs nothing here. */
export const hintFor: Probe<Draw & { guesses: string[] }, Student> = {
  name: "hintFor",
  uses: ["Wordle", "Hint"],
  call: (draw) =>
    `new Wordle(${drawn(draw)}).hintFor("${draw.guesses.join('"), then hintFor("')}")`,
  run(student, { words, roll, guesses }) {
    const madeFrom = new Map<unknown, unknown[]>();
    const standIn = new Proxy(student.Hint, {
      construct(_, given) {
        const hint = cannedHint(student, String(given[0]), "-----");
        madeFrom.set(hint, [given[0], given[1]]);
        return hint;
      },
    });
    const strings = (hint?: Hint): string =>
      JSON.stringify([hint?.correctlyPlaced, hint?.incorrectlyPlaced, hint?.notInPuzzle]);

    student.__swap?.Hint?.(standIn);
    try {
      const wordle = new student.Wordle(words.slice(), scripted(roll).random);
      const secret = wordle.reveal();
      const hints = Array.from(guesses, (guess) => {
        const returned = wordle.hintFor(guess);
        if (typeof returned !== "object") return { returned };
        // Where the stand-in was not reached, your own Hint is the one to match.
        const matches = (): boolean =>
          strings(returned) === strings(new student.Hint(guess, secret));
        return { madeFrom: madeFrom.get(returned) ?? (matches() ? [guess, secret] : null) };
      });
      return { secret, hints };
    } finally {
      student.__swap?.Hint?.(student.Hint);
    }
  },
};

export interface Script {
  secret: string;
  /** What the player types. After the last line, the input ends. */
  lines: string[];
  /** The marks that the stand-in Wordle gives, by guess. */
  marks: Record<string, string>;
}

export type Event = { read: string | null } | { say: string } | { show: string; marks: string };

const MOST_EVENTS = 300;

export const play: Probe<Script, Student> = {
  name: "play",
  uses: ["WordleGame"],
  call: ({ secret, lines }) =>
    `play(), with the secret ${secret} and ` +
    (lines.length > 0 ? `the input "${lines.join('", "')}"` : "no input"),
  run(student, { secret, lines, marks }) {
    const events: Event[] = [];
    const enough = new Error("enough");
    function record(event: Event): void {
      if (events.push(event) > MOST_EVENTS) throw enough;
    }

    const wordle: Wordle = Object.setPrototypeOf(
      {
        secret,
        reveal: () => secret,
        hintFor: (guess: string) => cannedHint(student, String(guess), marks[guess] ?? "-----"),
      },
      student.Wordle?.prototype ?? null,
    );
    let next = 0;
    try {
      new student.WordleGame(wordle, {
        read() {
          const line = lines[next++] ?? null;
          record({ read: line });
          return line;
        },
        say: (message) => record({ say: String(message) }),
        show: (guess, hint) => record({ show: String(guess), marks: String(hint?.marks?.()) }),
      }).play();
    } catch (thrown) {
      if (thrown !== enough) throw thrown;
    }
    return events;
  },
};

export const winAndLose: Probe<[win: Script, loss: Script], Student> = {
  name: "winAndLose",
  uses: ["WordleGame"],
  call: ([win]) => play.call(win),
  run: (student, [win, loss]) => [play.run(student, win), play.run(student, loss)],
};
