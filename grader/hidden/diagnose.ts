// Why a scorer fails: the simplest pair, what the failures share, and the mistake's name.

import { EXAMPLES, type Example } from "../../tests/examples";
import { sameGreys, sameHint, sameLetters, sameMarks } from "../../tests/judges/scorer";
import { holdsPlaceholder } from "../../tests/judges/values";
import { hint } from "../../tests/probes";
import type { Diagnosis, StudentAnswers, Suspect, Trial } from "../engine/check";
import { plural } from "../engine/values";
import type { Probe } from "../core/probe";
import { TRAITS, traitsOf } from "./key/groups";
import { Signature } from "./key/signature";
import type { Sweep } from "./key/sweep";

/** The simplest pair of real words that the student's code gets wrong. */
async function simplestWrong(
  student: StudentAnswers,
  sweep: Sweep,
  trial: Trial<Example>,
): Promise<Suspect | null> {
  for (const cases of sweep.realPairs()) {
    const suspect = await student.firstWrong(trial, cases);
    if (suspect) return suspect;
  }
  return null;
}

interface Survey {
  checked: number;
  wrong: number;
  /** The traits that any wrongly answered pair has. */
  traits: number;
}

/** Goes through all the answers. Null unless every pair was answered. */
async function survey(
  student: StudentAnswers,
  { key, groups }: Sweep,
  probe: Probe,
  isWrong: (answer: unknown, example: Example, index: number) => boolean,
): Promise<Survey | null> {
  const found = { checked: 0, wrong: 0, traits: 0 };
  for (const [group, cases] of [...groups, EXAMPLES].entries()) {
    const answers = await student.answersTo(probe, cases);
    if (answers.length < cases.length) return null;
    const traits = cases === EXAMPLES ? null : Buffer.from(key.groups[group].traits, "base64");
    for (let i = 0; i < cases.length; i++) {
      const example = cases.at(i) as Example;
      if (!isWrong(answers[i], example, found.checked++)) continue;
      found.wrong++;
      const { input, marks } = example;
      found.traits |= traits
        ? traits.readUInt16BE(2 * i)
        : traitsOf({ guess: input.slice(0, 5), secret: input.slice(6), marks });
    }
  }
  return found;
}

function inCommon(name: string, { checked, wrong, traits }: Survey): string {
  const trait = TRAITS.find((_, i) => !(traits & (1 << i)));
  const count = `${name} is wrong on ${wrong.toLocaleString("en-US")} of the ${plural(checked, "five-letter pair")} checked.`;
  return trait ? `${count} It is right whenever ${trait.when}.` : count;
}

/** For a function whose answers are simply right or wrong. */
export async function diagnoseFunction(
  student: StudentAnswers,
  sweep: Sweep,
  trial: Trial<Example>,
  isWrong: (answer: unknown, example: Example) => boolean,
  name = trial.probe.name,
): Promise<Diagnosis> {
  const found = await survey(student, sweep, trial.probe, isWrong);
  if (found?.wrong === 0) return { suspect: null };
  return {
    suspect: await simplestWrong(student, sweep, trial),
    advice: found ? [inCommon(name, found)] : [],
  };
}

export async function diagnoseHint(student: StudentAnswers, sweep: Sweep): Promise<Diagnosis> {
  const signature = new Signature();
  let marksAreWrong = false;
  const found = await survey(student, sweep, hint, (answer, example, index) => {
    const { fields, input } = example;
    if (answer === fields) return false;
    if (typeof answer === "string" && sameLetters(answer, fields)) return false;
    signature.add(index, input, answer);
    marksAreWrong ||= sameMarks(answer, example).outcome === "wrong";
    return true;
  });
  if (found?.wrong === 0) return { suspect: null };

  const judge = !found ? sameHint : marksAreWrong ? sameMarks : sameGreys;
  const suspect = await simplestWrong(student, sweep, {
    probe: hint,
    judge,
    acceptsRightAnswers: true,
  });
  const isUnfinished = (await student.answersTo(hint, EXAMPLES)).some(holdsPlaceholder);
  if (!found || isUnfinished) return { suspect };

  const wrongAnswers = signature.digest();
  const known = sweep.key.mistakes.find((mistake) => mistake.signature === wrongAnswers);
  const mistake = known && { id: known.id, name: known.name, question: known.question };
  return { suspect, advice: [inCommon("Your Hint", found)], mistake, wrongAnswers };
}
