// Judges for stage 4. They ask only for what the starter's comments promise, in any wording.

import { NOT_STARTED, PASS, wrong, type Verdict } from "../../grader/engine/check";
import { listed, plural, show } from "../../grader/engine/values";
import { EXAMPLES } from "../examples";
import type { Draw, Event, Script } from "../game-probes";
import { holdsPlaceholder, isPlaceholder, sameValue, typeAdvice } from "./values";

function complaint(summary: string, ...advice: string[]): Verdict {
  return wrong({ summary, advice });
}

export interface Pick {
  input: Draw;
  expected: string;
}

export function picksFairly(answer: unknown, { input, expected }: Pick): Verdict {
  const { picked, calls, list } = Object(answer);
  if (isPlaceholder(picked)) return NOT_STARTED;
  if (calls === 0 && input.words.length > 1) {
    return complaint(
      "It never calls random().",
      "Use the function that is passed in, not Math.random.",
    );
  }
  if (show(list) !== show(input.words)) return complaint(`It changes the list, to ${show(list)}.`);
  return sameValue(picked, { expected });
}

export function keepsItsPick(answer: unknown, { expected }: Pick): Verdict {
  const { secret, again, own } = Object(answer);
  if (isPlaceholder(secret)) return NOT_STARTED;
  if (show(again) !== show(secret))
    return complaint("The secret changes between two calls of reveal().");
  if (show(secret) === "undefined") return complaint("The constructor never sets this.secret.");
  // A fault of pickSecret has cost its own points already.
  return typeof secret === "string" && secret === own ? PASS : sameValue(secret, { expected });
}

export function passesGuessOn(
  answer: unknown,
  { input }: { input: Draw & { guesses: string[] } },
): Verdict {
  const { secret, hints } = Object(answer);
  for (const [i, guess] of input.guesses.entries()) {
    const { returned, madeFrom } = Object(hints?.[i]);
    if (isPlaceholder(returned) || isPlaceholder(secret)) return NOT_STARTED;
    if (typeof secret !== "string") return complaint(`The secret is ${show(secret)}, not a word.`);
    if (show(madeFrom) === show([guess, secret])) continue;
    const gives = madeFrom
      ? `new Hint(${show(madeFrom).slice(1, -1)})`
      : show(returned ?? { $described: "something else" });
    return complaint(`It should give new Hint("${guess}", ${show(secret)}), but gives ${gives}.`);
  }
  return PASS;
}

/** One guess that is in order; or one of a wrong length, and then one with a non-letter. */
export function namesTheProblem(answer: unknown, { input }: { input: string[] }): Verdict {
  const messages = Array.isArray(answer) ? answer : [];
  if (messages.some(isPlaceholder)) return NOT_STARTED;
  if (input.length === 1) return sameValue(messages[0], { expected: "" });

  for (const [i, guess] of input.entries()) {
    if (typeof messages[i] === "string" && messages[i].trim() !== "") continue;
    const fault =
      i === 0 ? `has ${plural(guess.length, "character")}` : "has a character that is not A to Z";
    const summary = `"${guess}" ${fault}, so it needs a message, but gets ${show(messages[i])}.`;
    return complaint(summary, ...typeAdvice(messages[i], ""));
  }
  const [first, second] = input.map((guess, i) =>
    guess ? messages[i].replaceAll(guess, "") : messages[i],
  );
  return first !== second
    ? PASS
    : complaint("A wrong length and a non-letter get the same message.");
}

export interface Game {
  input: Script;
  /** The guesses that count as tries. Any other line is to be rejected. */
  tries: string[];
  ending: "win" | "loss" | "end of input";
}

const SPEED_MARKS = Object.fromEntries(
  EXAMPLES.filter(({ input }) => input.endsWith("/SPEED")).map(({ input, marks }) => [
    input.slice(0, 5),
    marks,
  ]),
);

/** A game whose secret is SPEED. */
export function game(ending: Game["ending"], lines: string[], tries = lines): Game {
  return { input: { secret: "SPEED", lines, marks: SPEED_MARKS }, tries, ending };
}

const NUMBER_WORDS = [
  "one|first|once|single",
  "two|second|twice",
  "three|third",
  "four|fourth",
  "five|fifth",
  "six|sixth",
];

export function playsByTheRules(answer: unknown, { input, tries, ending }: Game): Verdict {
  const events = eventsOf(answer);
  if (said(events).some(holdsPlaceholder)) return NOT_STARTED;

  // What happened before the first read, and then after each read.
  const turns: Event[][] = [[]];
  for (const event of events) {
    if ("read" in event) turns.push([]);
    else turns[turns.length - 1].push(event);
  }
  const mentionsSecret = (turn: Event[]): boolean =>
    said(turn).join("\n").toUpperCase().includes(input.secret);

  let used = 0;
  for (const [i, line] of input.lines.entries()) {
    const turn = turns[i + 1];
    if (!turn)
      return complaint(`The game stops before it reads "${line}", with ${used} of 6 tries used.`);
    const shown = turn.flatMap((event) =>
      "show" in event ? [`${event.show} ${event.marks}`] : [],
    );
    const guess = tries[used];
    if (guess && new RegExp(`^\\s*${guess}\\s*$`, "i").test(line)) {
      const expected = `${guess} ${input.marks[tries[used++]]}`;
      if (shown.join() === expected) continue;
      return complaint(
        `After "${line}" it should show ${expected}, but shows ${listed(shown) || "nothing"}.`,
      );
    }
    if (shown.length > 0)
      return complaint(`"${line}" is no proper guess, but the game shows a hint for it.`);
    if (said(turn).every((message) => message.trim() === "" || said(turns[0]).includes(message))) {
      return complaint(`The game does not say what is wrong with "${line}".`, USE_SAY);
    }
  }

  const reads = input.lines.length + (ending === "end of input" ? 1 : 0);
  if (turns.length - 1 < reads)
    return complaint(`The game stops early, with ${used} of 6 tries used.`);
  if (turns.length - 1 > reads) {
    const when = {
      win: "the player has won",
      loss: "six tries",
      "end of input": "read() gave null",
    };
    return complaint(`The game reads another line after ${when[ending]}.`);
  }
  if (turns.slice(0, -1).some(mentionsSecret))
    return complaint("The game says the secret while it is still on.");

  const last = turns[reads];
  if (ending === "end of input") {
    return last.some((event) => "show" in event)
      ? complaint("The game shows a hint after the input has ended.")
      : PASS;
  }
  const closing = show(said(last).join(" "));
  const ifSilent = said(last).length === 0 ? [USE_SAY] : [];
  if (ending === "loss") {
    return mentionsSecret(last)
      ? PASS
      : complaint(`After a loss it should say the secret, but says ${closing}.`, ...ifSilent);
  }
  const count = new RegExp(`(?<!\\d)${used}(?!\\d)|\\b(${NUMBER_WORDS[used - 1]})\\b`, "i");
  if (count.test(said(last).join("\n"))) return PASS;
  return complaint(
    `After this win it should say that the number of tries was ${used}, but says ${closing}.`,
    ...ifSilent,
  );
}

/** The two games of the probe `winAndLose`. */
export function tellsThemApart(answer: unknown): Verdict {
  const [win, loss] = [0, 1].map((i) => {
    const events = eventsOf(Object(answer)[i]);
    return said(events.slice(events.findLastIndex((event) => "read" in event) + 1));
  });
  if ([...win, ...loss].some(holdsPlaceholder)) return NOT_STARTED;
  if (loss.length === 0) return complaint("After a loss, the game says nothing.", USE_SAY);
  if (loss.some((message) => !win.includes(message))) return PASS;
  return complaint(
    `After a win, the game also says its message for a loss: ${show(loss.join(" "))}.`,
    "Does a win leave only the loop, or the whole method?",
  );
}

function eventsOf(answer: unknown): Event[] {
  return Array.isArray(answer) ? answer.map(Object) : [];
}

function said(events: Event[]): string[] {
  return events.flatMap((event) => ("say" in event ? [String(event.say)] : []));
}

const USE_SAY = "The checks hear only what goes through this.terminal.say, not console.log.";
