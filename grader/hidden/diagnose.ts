// Why a scorer fails: the simplest pair, the mistake's name, and what else is true of its answers.

import type { Example } from "../../tests/examples";
import { FIELD_NAMES } from "../../tests/judges/scorer";
import { holdsPlaceholder } from "../../tests/judges/values";
import { hint } from "../../tests/probes";
import type { Diagnosis, StudentAnswers, Attempt } from "../engine/check";
import { PARTS } from "./key/compare";
import { Signature } from "./key/signature";
import type { Sweep } from "./key/sweep";
import { nearestRight, neverRan } from "./experiments";
import { inCommon, WrongAnswers } from "./survey";
import { GREYS, MARKS, WHOLE_HINT, type ScorerTrial } from "./trials";
import { wayOfErring } from "./ways";

/** Beside the count and what the failures share. */
const MOST_FINDINGS = 2;

/** The simplest pair of real words that the student's code gets wrong. */
async function simplestWrong(
  student: StudentAnswers,
  sweep: Sweep,
  trial: ScorerTrial,
): Promise<Attempt | null> {
  for (const cases of sweep.realPairs()) {
    const simplest = await student.firstWrong(trial, cases);
    if (simplest) return simplest;
  }
  return null;
}

/** For one function or one field, called `name`. */
export async function diagnosePart(
  student: StudentAnswers,
  sweep: Sweep,
  trial: ScorerTrial,
  name: string,
): Promise<Diagnosis> {
  const wrong = await WrongAnswers.of(student, sweep, trial);
  if (wrong?.count === 0) return { simplest: null };
  const simplest = await simplestWrong(student, sweep, trial);
  if (!wrong) return { simplest };

  async function survey(isNamed: boolean): ReturnType<NonNullable<Diagnosis["survey"]>> {
    const all = wrong as WrongAnswers;
    const first = inCommon(name, all, sweep.key);
    if (trial.probe !== hint) return { advice: [first] };
    const unrun = await neverRan(student, sweep);
    if (isNamed) return { advice: unrun ? [first, unrun] : [first], isMisnamed: unrun !== null };

    const way = wayOfErring(all);
    const findings = [unrun, way?.says].filter((it) => typeof it === "string");
    if (simplest && findings.length < MOST_FINDINGS && !way?.isForm)
      findings.push(...(await nearestRight(student, sweep, simplest.testCase as Example)));
    return { advice: [first, ...findings] };
  }
  return { simplest, survey };
}

export async function diagnoseHint(student: StudentAnswers, sweep: Sweep): Promise<Diagnosis> {
  const wrong = await WrongAnswers.of(student, sweep, WHOLE_HINT);
  if (!wrong) return { simplest: await simplestWrong(student, sweep, WHOLE_HINT) };
  const trial = wrong.parts & PARTS.marks ? MARKS : GREYS;
  const names = FIELD_NAMES.filter((_, i) => wrong.parts & trial.parts & (1 << i));
  const diagnosis = await diagnosePart(student, sweep, trial, names.join(" or "));
  const isUnfinished = (await student.answersTo(hint, sweep.examples)).some(holdsPlaceholder);
  if (wrong.count === 0 || isUnfinished) return { simplest: diagnosis.simplest };

  const signature = new Signature();
  wrong.every(
    (answer, cases, index, place) => (signature.add(place, cases.inputAt(index), answer), true),
  );
  const wrongAnswers = signature.digest();
  const known = sweep.key.mistakes.find((mistake) => mistake.signature === wrongAnswers);
  const mistake = known && { id: known.id, name: known.name, question: known.question };
  return { ...diagnosis, mistake, wrongAnswers };
}
