// Runs every check of a plan.

import { sum } from "../core/numbers";
import type { Check } from "./check";
import { shareRight } from "./credit";
import type { Examiner } from "./examiner";
import { listsOf, type Finding } from "./judging";
import type { Plan, PlannedCheck } from "./plan";

export type Findings = Map<PlannedCheck, Finding>;

/** Slow code gets through this many cases on any machine. */
const SHORT = 2000;

const size = ({ check }: PlannedCheck): number => sum(listsOf(check).map(({ length }) => length));

/**
 * The public checks go first, so that they meet the same module in both suites. Then the hidden
 * ones go from small to large, so that slow code gets through the short ones.
 */
export async function examineAll(plan: Plan, examiner: Examiner): Promise<Findings> {
  const findings: Findings = new Map();
  async function examine(planned: PlannedCheck): Promise<void> {
    const { check } = planned;
    const finding = await examiner.examine(check, listsOf(check));
    const earnsPart = check.inProportion && ["wrong", "threw"].includes(finding.outcome);
    if (earnsPart) finding.share = await shareRight(check, examiner);
    findings.set(planned, finding);
  }
  const all = plan.stages.flatMap((stage) => stage.checks);
  for (const planned of all.filter(({ hidden }) => !hidden)) await examine(planned);

  for (const { checks } of plan.stages) {
    const seen = checks.flatMap((planned) => findings.get(planned) ?? []);
    if (seen.length > 0 && seen.every(({ outcome }) => outcome === "not-started")) {
      for (const planned of checks)
        findings.set(planned, findings.get(planned) ?? { outcome: "not-started" });
    }
  }
  const rest = all.filter((planned) => !findings.has(planned)).sort((a, b) => size(a) - size(b));
  for (const planned of rest) await examine(planned);

  for (const planned of rest.filter((it) => size(it) > SHORT)) {
    if (examiner.wasTooSlow(planned.check.probe)) voidCredit(planned, findings);
  }
  for (const planned of all) holdBack(planned, findings);
  return findings;
}

/** Which of the long lists slow code finishes depends on the machine, so none of them counts. */
function voidCredit(planned: PlannedCheck, findings: Findings): void {
  const finding = findings.get(planned) as Finding;
  const slow = [...findings.values()].find(
    ({ outcome, trial }) => outcome === "too-slow" && trial?.probe === planned.check.probe,
  );
  findings.set(planned, { ...(finding.outcome === "pass" ? slow : finding), share: 0 } as Finding);
}

function holdBack(planned: PlannedCheck, findings: Findings): void {
  const when = findings.get(planned)?.outcome !== "not-started" && unmet(planned.check, findings);
  if (when) findings.set(planned, { outcome: "not-run", waiting: `Counts once ${when}` });
}

function unmet({ id, needs, countsOnce }: Check, findings: Findings): string | null {
  function named(wanted: string): [PlannedCheck, Finding] {
    const entry = [...findings].find(([{ check }]) => check.id === wanted);
    if (!entry) throw new Error(`the check ${id} depends on ${wanted}, and there is none`);
    return entry;
  }
  function shareOf(...ids: string[]): number {
    const entries = ids.map(named);
    const right = entries.map(
      ([planned, { outcome, share = 0 }]) => size(planned) * (outcome === "pass" ? 1 : share),
    );
    return sum(right) / sum(entries.map(([planned]) => size(planned)));
  }
  if (needs) {
    const [{ check }, { outcome }] = named(needs);
    if (outcome !== "pass") return `this passes: ${check.title}`;
  }
  return countsOnce && !countsOnce.holds(shareOf) ? countsOnce.when : null;
}
