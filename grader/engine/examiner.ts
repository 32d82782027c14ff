import { pack, unpack, type Packed } from "../core/packed";
import type { Inputs, Log, Probe, Reply, Submission } from "../core/probe";
import type { Outcome } from "../core/result";
import type { Assignment } from "./assignment";
import type {
  Case,
  CaseList,
  Check,
  Explanation,
  StudentAnswers,
  Suspect,
  Trial,
  Verdict,
} from "./check";
import { explainFault, explainMissingExport, outcomeOf } from "./faults";

/** What became of a trial: its first case that did not pass, if there is one. */
export interface Finding extends Partial<Suspect> {
  outcome: Outcome;
  explanation?: Explanation;
  line?: number;
  share?: number;
  /** The title of the check that has to pass first. */
  waitsFor?: string;
  notes?: string[];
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

function stillAStub({ placeholder }: Assignment): Explanation {
  return {
    summary: `Some calls work, but this one still reaches a ${placeholder}.`,
    advice: [`Which line handles this case? Replace the ${placeholder} that is left.`],
  };
}

interface Job extends Reply {
  unpacked?: unknown[];
}

function answersOf(job: Job): unknown[] {
  return (job.unpacked ??= unpack(job.answers));
}

/** Puts cases to one submission, each list once, and judges the answers. */
export class Examiner implements StudentAnswers {
  readonly logs: Log[] = [];
  private readonly replies = new Map<Probe, Map<CaseList, Job>>();

  constructor(
    private readonly submission: Submission,
    private readonly assignment: Assignment,
  ) {}

  async examine(trial: Trial, lists: readonly CaseList[]): Promise<Finding> {
    const exported = this.submission.exports.map((name) => name.toLowerCase());
    const missing = trial.probe.uses.find((name) => !exported.includes(name.toLowerCase()));
    if (missing) {
      return { outcome: "not-found", explanation: explainMissingExport(missing, this.submission) };
    }
    if (lists.some((cases) => cases.length === 0)) throw new Error("a check has no cases");

    const notes: string[] = [];
    for (const cases of lists) {
      const finding = this.judge(trial, cases, await this.ask(trial.probe, cases));
      if (finding.outcome !== "pass") return finding;
      notes.push(...(finding.notes ?? []));
    }
    return { outcome: "pass", notes };
  }

  /** Runs one case in a module that no other call has touched. */
  async alone({ trial, testCase }: Suspect): Promise<{ finding: Finding; log: Log }> {
    const reply = await this.submission.ask(trial.probe, inputsOf([testCase]), true);
    return { finding: this.judge(trial, [testCase], reply), log: reply.log };
  }

  async answersTo(probe: Probe, cases: CaseList): Promise<unknown[]> {
    return answersOf(await this.ask(probe, cases));
  }

  async firstWrong<C extends Case>(trial: Trial<C>, cases: CaseList<C>): Promise<Suspect | null> {
    const { outcome, testCase } = await this.examine(trial, [cases]);
    return outcome === "wrong" && testCase ? { trial, testCase } : null;
  }

  private async ask(probe: Probe, cases: CaseList): Promise<Job> {
    const known = this.replies.get(probe) ?? new Map<CaseList, Job>();
    this.replies.set(probe, known);
    let reply = known.get(cases);
    if (!reply) {
      const asked = this.submission.ask(probe, inputsOf(cases));
      // Worked out now, while the student's code runs.
      cases.rightAnswers?.(probe);
      reply = await asked;
      known.set(cases, reply);
      this.logs.push(reply.log);
    }
    return reply;
  }

  private judge(trial: Trial, cases: CaseList, job: Job): Finding {
    if (trial.acceptsRightAnswers && job.answers === cases.rightAnswers?.(trial.probe))
      return { outcome: "pass" };
    const answers = answersOf(job);
    if (answers.length > cases.length) throw new Error("the sandbox sent too many answers");
    const judgeAt = (answer: unknown, i: number): Verdict =>
      trial.judge(answer, cases.at(i) as Case, this.submission);
    const notes: string[] = [];
    for (let i = 0; i < answers.length; i++) {
      const testCase = cases.at(i) as Case;
      const verdict = trial.judge(answers[i], testCase, this.submission);
      if (verdict.outcome === "not-started") {
        const isBegun = answers
          .slice(0, 20)
          .some((answer, j) => judgeAt(answer, j).outcome === "pass");
        return {
          ...(isBegun ? { outcome: "wrong", explanation: stillAStub(this.assignment) } : verdict),
          trial,
          testCase,
        };
      }
      if (verdict.outcome === "wrong") {
        return { outcome: "wrong", explanation: verdict, share: verdict.share, trial, testCase };
      }
      if (verdict.notes) notes.push(...verdict.notes);
    }
    if (answers.length === cases.length) return { outcome: "pass", notes };
    const { fault } = job;
    if (!fault) throw new Error("the sandbox sent too few answers");

    const outcome = outcomeOf(fault);
    const ranAway = outcome !== "threw";
    const cause = ranAway ? `${trial.probe.uses} ran away` : `${fault.kind} on line ${fault.line}`;
    const testCase = fault.isVague ? undefined : cases.at(answers.length);
    return {
      outcome,
      explanation: { ...explainFault(fault, this.assignment), cause },
      line: fault.line,
      trial,
      testCase,
    };
  }
}
