// The setting `byHand`: which written answers earn points.

import { InputError } from "../core/errors";
import { isRecord } from "../core/files";
import { MOST_POINTS, type Settings } from "../core/settings";
import type { Assignment, Question } from "../engine/assignment";

export interface Scored extends Question {
  maxPoints: number;
}

/** In the order of the assignment's questions. */
export function readByHand({ path, course }: Settings, { questions }: Assignment): Scored[] {
  function refuse(problem: string): never {
    throw new InputError(`${path}: "byHand" ${problem}.`);
  }
  const keys = questions.map(({ key }) => key);
  const byHand = course.byHand ?? {};
  if (!isRecord(byHand)) refuse(`must look like { "${keys[0] ?? "question"}": 3 }`);
  for (const [key, points] of Object.entries(byHand)) {
    if (!keys.includes(key))
      refuse(`has the unknown key ${JSON.stringify(key)}; use ${keys.join(", ") || "none"}`);
    const isNumber = typeof points === "number" && points === Number(points.toFixed(2));
    if (!isNumber || points < 0 || points > MOST_POINTS)
      refuse(`must give "${key}" a number from 0 to ${MOST_POINTS}, with two decimals at most`);
  }
  return questions
    .map((question) => ({ ...question, maxPoints: Number(byHand[question.key] ?? 0) }))
    .filter(({ maxPoints }) => maxPoints > 0);
}
