// Judges for play(). They ask for what the starter's comment does, in any wording. What a game must
// not say is judged by what a message depends on, and never by its words.

import type { Submission } from "../../grader/core/probe";
import { NOT_STARTED, PASS, type Verdict } from "../../grader/engine/check";
import { listed, show } from "../../grader/engine/values";
import type { Script } from "../play-probes";
import { Conversation, holds, holdsCount, withoutCounts } from "./conversation";
import { holdsPlaceholder } from "./values";

export interface Game {
  input: Script;
  /** The guesses that count as tries. Any other line is to be rejected. */
  tries: string[];
  ending: "win" | "loss" | "end of input";
  /** Also asks for two details that a player would hardly notice, so that they cost one point. */
  isStrict?: boolean;
}

export function gamesAgainst(
  secret: string,
  twin: string,
  marks: Script["marks"] = {},
): (ending: Game["ending"], lines: string[], tries?: string[]) => Game {
  return (ending, lines, tries = lines) => ({
    input: { secret, twin, lines, marks },
    tries,
    ending,
  });
}

const isStub = (talk: Conversation): boolean =>
  talk.turns.some((_, turn) => talk.said(turn).some(holdsPlaceholder));
const quoted = (messages: string[]): string =>
  messages.length > 0 ? show(messages.join(" ")) : "nothing";

export function playsByTheRules(answer: unknown, game: Game, file: Submission): Verdict {
  const talk = new Conversation(answer, game.input, file);
  if (isStub(talk)) return NOT_STARTED;
  const last = game.input.lines.length + (game.ending === "end of input" ? 1 : 0);
  return (
    followsEachLine(talk, game, last) ??
    keepsTheSecret(talk, last) ??
    endsWell(talk, game, last) ??
    PASS
  );
}

function followsEachLine(
  talk: Conversation,
  { input, tries, ending }: Game,
  last: number,
): Verdict | null {
  const tiles = (guess: string): string =>
    `${guess} ${guess === input.secret ? "GGGGG" : (input.marks[guess] ?? "-----")}`;
  let used = 0;
  for (let turn = 0; turn <= last; turn++) {
    const line: string | undefined = input.lines[turn - 1];
    const after =
      turn === 0
        ? "at the start"
        : `after ${line === undefined ? "the input has ended" : line === "" ? "an empty line" : show(line)}`;
    const complaint = (summary: string): Verdict => talk.complaint(turn, { summary });
    const shown = talk.shown(turn);
    const isTry = line !== undefined && line.trim().toUpperCase() === tries[used];
    if (isTry && !shown.includes(tiles(tries[used++])))
      return complaint(
        `It should show ${tiles(tries[used - 1])} ${after}, but shows ${listed(shown.slice(0, 3)) || "nothing"}.`,
      );
    // A game may draw its whole board again, and the secret once it is over.
    const allowed = [...tries.slice(0, used), ...(turn === last ? [input.secret] : [])].map(tiles);
    const stray = shown.find((it) => !allowed.includes(it));
    if (stray)
      return complaint(`It shows ${stray} ${after}, which is no proper guess of the player's.`);

    if (turn < last && turn === talk.turns.length - 1)
      return complaint(
        `The game stops ${after}, with ${used} of 6 tries used. It should read another line.`,
      );
    const silence = line !== undefined && !isTry && saysTheProblem(talk, turn);
    if (silence) return silence;
  }
  if (talk.turns.length - 1 === last) return null;
  const when = { win: "the player has won", loss: "six tries", "end of input": "read() gave null" };
  return talk.complaint(last, { summary: `The game reads another line after ${when[ending]}.` });
}

function saysTheProblem(talk: Conversation, turn: number): Verdict | null {
  const { lines } = talk.script;
  const [said, problem] = [talk.said(turn), talk.played.problems?.[turn - 1]?.trim()];
  // Words that follow another problem too do not say what is wrong with this line.
  const isForAnyProblem = lines.some((_, i) => {
    const other = talk.played.problems?.[i];
    return problem && other && !holds([other], problem) && talk.said(i + 1).join() === said.join();
  });
  const isSaid = problem
    ? holds(said, problem) && !isForAnyProblem
    : said.some((message) => message.trim() !== "" && !talk.said(0).includes(message));
  if (isSaid) return null;
  const wanted = problem ? ` It should say just what findProblem gives, ${show(problem)}.` : "";
  const summary = `The game does not say what is wrong with ${show(lines[turn - 1])}.${wanted}`;
  return talk.complaint(turn, { summary, advice: talk.adviceOnSilence() }, said[0]);
}

function keepsTheSecret(talk: Conversation, last: number): Verdict | null {
  const { secret, twin, lines } = talk.script;
  for (let turn = 0; turn < last; turn++) {
    const other = talk.played.twin?.[turn];
    if (!other || other.join("\n") === talk.said(turn).join("\n")) continue;
    const told = talk.telling(turn);
    const summary =
      `The game says ${quoted(told)} while it is still on, which tells something about the secret. ` +
      `Against ${twin}, which gives the same hints, it says ${quoted(other)} there.`;
    const replay = [secret, twin].map((word) => ({
      command: `npm run play ${word}`,
      typed: lines.slice(0, turn),
    }));
    return talk.complaint(turn, { summary, replay }, told[0]);
  }
  return null;
}

function endsWell(
  talk: Conversation,
  { input, tries, ending, isStrict }: Game,
  last: number,
): Verdict | null {
  const closing = talk.said(last);
  const lacks = (summary: string): Verdict =>
    talk.complaint(
      last,
      { summary: `${summary}, but says ${quoted(closing)}.`, advice: talk.adviceOnSilence() },
      closing.at(-1),
    );
  if (ending === "loss") {
    if (!holds(closing, input.secret)) return lacks("After a loss it should say the secret");
    const other = talk.played.twin?.[last];
    if (!other || (holds(other, input.twin) && other.join() !== closing.join())) return null;
    const summary = `After a loss it should say the secret, but against ${input.twin} it says ${quoted(other)}.`;
    return talk.complaint(
      last,
      { summary, replay: [{ command: `npm run play ${input.twin}`, typed: input.lines }] },
      closing.at(-1),
    );
  }
  if (ending !== "win") return null;
  if (!holdsCount(closing, tries.length))
    return lacks(`After this win it should say that the number of tries was ${tries.length}`);
  if (!isStrict) return null;
  const shownAt = talk.turns[last].findIndex((it) => "show" in it);
  if (!holdsCount(talk.said(last, shownAt), tries.length)) {
    const summary =
      "The game says the number of tries before it shows the winning hint, and should say it after.";
    return talk.complaint(last, { summary }, closing[0]);
  }
  if (!talk.turns.flat().some((it) => "show" in it && it.isOwn)) return null;
  return talk.complaint(last, {
    summary: "The game shows a Hint that it did not get from this.wordle.",
    conversation: undefined,
    replay: [],
  });
}

/** A win, against a win on another try and against a loss. */
export function endsEachItsOwnWay(
  answer: unknown,
  { input }: { input: Script[] },
  file: Submission,
): Verdict {
  const talks = input.map((script, i) => new Conversation(Object(answer)[i], script, file));
  if (talks.some(isStub)) return NOT_STARTED;
  const [win, , loss] = talks;
  const [winTurn, , lossTurn] = input.map(({ lines }) => lines.length);
  const [won, wonOtherwise, lost] = talks.map((talk) => talk.said(talk.script.lines.length));
  if (lost.length === 0) {
    const summary = "After six misses, the game says nothing.";
    return loss.complaint(Math.min(lossTurn, loss.turns.length - 1), {
      summary,
      advice: loss.adviceOnSilence(),
    });
  }
  if (holdsCount(won, winTurn) && won.join() === wonOtherwise.join()) {
    const summary = `It says ${quoted(won)} after a win on any try, so that does not tell the number of tries.`;
    return win.complaint(winTurn, { summary }, won.at(-1));
  }

  const isIn =
    (messages: string[]) =>
    (message: string): boolean =>
      messages.map(withoutCounts).includes(withoutCounts(message));
  const afterMisses = loss.turns.slice(0, lossTurn).flatMap((_, turn) => loss.said(turn));
  const ending = lost.filter((message) => !isIn(afterMisses)(message));
  // A win may share the words that tell the secret, if every win does and a loss has others too.
  const telling = loss.telling(lossTurn);
  const isOnlyHere =
    telling.length > 0 && telling.every(isIn(won)) && !telling.every(isIn(wonOtherwise));
  if (!isOnlyHere && !(ending.length > 0 && ending.every(isIn(won)))) return PASS;

  const repeated = won.filter(isIn(isOnlyHere ? telling : ending));
  const summary = `After a win on try ${winTurn}, the game also says its message for a loss: ${quoted(repeated)}`;
  const advice = ending.every(isIn(wonOtherwise))
    ? "A loss needs a message that no win gets. Does a win reach this line, and should it?"
    : "A win on another try does not get it. Can the test before this line tell this win from a loss?";
  return win.complaint(winTurn, { summary, advice: [advice] }, repeated[0]);
}
