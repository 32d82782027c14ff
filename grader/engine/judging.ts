// What a trial makes of the answers to one list of cases.

import { END, pack, unpack, unpackOne, type Packed } from "../core/packed";
import type { Inputs, Reply, Submission } from "../core/probe";
import type { Outcome } from "../core/result";
import type { Assignment } from "./assignment";
import {
  PASS,
  type Case,
  type CaseList,
  type Check,
  type Explanation,
  type Suspect,
  type Trial,
  type Verdict,
} from "./check";
import { explainFault, outcomeOf } from "../advice/crashes";

/** What became of a trial: its first case that did not pass, if there is one. */
export interface Finding extends Partial<Suspect> {
  outcome: Outcome;
  explanation?: Explanation;
  share?: number;
  /** Why it does not count yet. */
  waiting?: string;
  notes?: string[];
  nextStep?: string;
}

export function allPassed(passes: Finding[]): Finding {
  const { nextStep } = passes.find((it) => it.nextStep) ?? {};
  return { outcome: "pass", notes: passes.flatMap((it) => it.notes ?? []), nextStep };
}

export function listsOf({ cases }: Check): readonly CaseList[] {
  return cases.length > 0 && !("input" in cases[0]) ? (cases as CaseList[]) : [cases as Case[]];
}

const inputsByList = new WeakMap<CaseList, Inputs>();

export function inputsOf(cases: CaseList): Inputs {
  const { length, packedInputs } = cases;
  const packEach = (): Packed => pack(Array.from({ length }, (_, i) => cases.at(i)?.input));
  const inputs = inputsByList.get(cases) ?? { length, packed: packedInputs ?? packEach() };
  inputsByList.set(cases, inputs);
  return inputs;
}

/** So many of the first answers show whether a stub has been begun. */
const FIRST_FEW = 20;

export class Judging {
  private readonly unpacked = new WeakMap<Reply, unknown[]>();

  constructor(
    private readonly submission: Submission,
    private readonly assignment: Assignment,
  ) {}

  /** For each case that was answered, 1 if the answer does not pass. */
  failing(trial: Trial, cases: CaseList, reply: Reply): Uint8Array {
    return (
      trial.sift?.(reply, cases) ??
      Uint8Array.from(this.answersOf(reply), (_, i) =>
        Number(this.verdictAt(i, trial, cases, reply).outcome !== "pass"),
      )
    );
  }

  finding(trial: Trial, cases: CaseList, reply: Reply): Finding {
    const sifted = trial.sift?.(reply, cases);
    const answered = sifted?.length ?? this.answersOf(reply).length;
    if (answered > cases.length) throw new Error("the sandbox sent too many answers");
    const next = (from: number): number => sifted?.indexOf(1, from) ?? from;

    const passes: Finding[] = [];
    for (let i = next(0); i >= 0 && i < answered; i = next(i + 1)) {
      const verdict = this.verdictAt(i, trial, cases, reply);
      if (verdict.outcome === "pass") {
        if (verdict !== PASS) passes.push(verdict);
        continue;
      }
      const suspect = { trial, testCase: cases.at(i) };
      if (verdict.outcome === "wrong") {
        const { share, notes } = verdict;
        return { outcome: "wrong", explanation: verdict, share, notes, ...suspect };
      }
      const isBegun = Array.from({ length: Math.min(answered, FIRST_FEW) }, (_, j) =>
        this.verdictAt(j, trial, cases, reply),
      ).some(({ outcome }) => outcome === "pass");
      return isBegun
        ? { outcome: "wrong", explanation: stillAStub(this.assignment), ...suspect }
        : { outcome: "not-started", ...suspect };
    }
    if (answered === cases.length) return allPassed(passes);

    const { fault } = reply;
    if (!fault) throw new Error("the sandbox sent too few answers");
    const outcome = outcomeOf(fault);
    const cause =
      outcome === "threw"
        ? `${fault.kind} on line ${fault.line}`
        : `${trial.probe.uses.at(-1)} ran away`;
    const explanation = { ...explainFault(fault, this.assignment), cause, line: fault.line };
    return {
      outcome,
      explanation,
      trial,
      testCase: fault.isVague ? undefined : cases.at(answered),
    };
  }

  answersOf(reply: Reply): unknown[] {
    const answers = this.unpacked.get(reply) ?? unpack(reply.answers);
    this.unpacked.set(reply, answers);
    return answers;
  }

  private verdictAt(index: number, trial: Trial, cases: CaseList, reply: Reply): Verdict {
    // A list that was sifted is not unpacked for the sake of one answer.
    const all = this.unpacked.get(reply);
    const answer = all ? all[index] : unpackOne(reply.answers.split(END, index + 1)[index]);
    return trial.judge(answer, cases.at(index) as Case, this.submission);
  }
}

function stillAStub({ placeholder }: Assignment): Explanation {
  return {
    summary: `Some calls work, but this one still reaches a ${placeholder}.`,
    advice: [`Which line handles this case? Replace the ${placeholder} that is left.`],
  };
}
