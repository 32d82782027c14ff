import type { Log, Probe, Reply, Submission } from "../core/probe";
import type { Assignment } from "./assignment";
import type { Case, CaseList, StudentAnswers, Suspect, Trial } from "./check";
import { explainMissingExport } from "../advice/crashes";
import { allPassed, inputsOf, Judging, type Finding } from "./judging";

/** Puts cases to one submission, each list once, and judges the answers. */
export class Examiner implements StudentAnswers {
  readonly judging: Judging;
  private readonly logs: [Probe, Log][] = [];
  private readonly replies = new Map<Probe, Map<CaseList, Reply>>();

  constructor(
    readonly submission: Submission,
    assignment: Assignment,
  ) {
    this.judging = new Judging(submission, assignment);
  }

  async examine(trial: Trial, lists: readonly CaseList[]): Promise<Finding> {
    const { fallback } = trial;
    const finding = await this.findingOf(trial, lists);
    const isAnswered = ["pass", "wrong", "not-started"].includes(finding.outcome);
    return fallback && !isAnswered ? this.findingOf({ ...trial, probe: fallback }, lists) : finding;
  }

  private async findingOf(trial: Trial, lists: readonly CaseList[]): Promise<Finding> {
    const exported = this.submission.exports.map((name) => name.toLowerCase());
    const missing = trial.probe.uses.find((name) => !exported.includes(name.toLowerCase()));
    if (missing) {
      return { outcome: "not-found", explanation: explainMissingExport(missing, this.submission) };
    }
    if (lists.some((cases) => cases.length === 0)) throw new Error("a check has no cases");

    const passes: Finding[] = [];
    for (const cases of lists) {
      const finding = this.judging.finding(trial, cases, await this.replyTo(trial.probe, cases));
      if (finding.outcome !== "pass") return finding;
      passes.push(finding);
    }
    return allPassed(passes);
  }

  async alone({ trial, testCase }: Suspect): Promise<{ finding: Finding; log: Log }> {
    const reply = await this.submission.ask(trial.probe, inputsOf([testCase]), true);
    return { finding: this.judging.finding(trial, [testCase], reply), log: reply.log };
  }

  async answersTo(probe: Probe, cases: CaseList): Promise<unknown[]> {
    return this.judging.answersOf(await this.replyTo(probe, cases));
  }

  async firstWrong<C extends Case>(trial: Trial<C>, cases: CaseList<C>): Promise<Suspect | null> {
    const { outcome, testCase } = await this.examine(trial, [cases]);
    return outcome === "wrong" && testCase ? { trial, testCase } : null;
  }

  async replyTo(probe: Probe, cases: CaseList): Promise<Reply> {
    const known = this.replies.get(probe) ?? new Map<CaseList, Reply>();
    this.replies.set(probe, known);
    let reply = known.get(cases);
    if (!reply) {
      const asked = this.submission.ask(probe, inputsOf(cases));
      cases.prepare?.(probe);
      reply = await asked;
      known.set(cases, reply);
      this.logs.push([probe, reply.log]);
    }
    return reply;
  }

  /** What was printed so far while these probes ran. */
  logsOf(probes: Probe[]): Log[] {
    return this.logs.filter(([probe]) => probes.includes(probe)).map(([, log]) => log);
  }

  wasTooSlow(probe: Probe): boolean {
    const replies = [...(this.replies.get(probe)?.values() ?? [])];
    return replies.some(({ fault }) => fault?.kind === "too-slow");
  }
}
