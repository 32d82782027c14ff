// Runs every check of a plan.

import { shareRight } from "./credit";
import type { Examiner } from "./examiner";
import { listsOf, type Finding } from "./judging";
import type { Plan, PlannedCheck } from "./points";
import { sum } from "./values";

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
  const { needs, needsShare } = planned.check;
  const [needed, finding] = [...findings].find(([{ check }]) => check.id === needs) ?? [];
  if (!needed || !finding || findings.get(planned)?.outcome === "not-started") return;
  if (finding.outcome === "pass" || (finding.share ?? 0) >= (needsShare ?? Infinity)) return;
  const when = needsShare ? "is partly right" : "passes";
  findings.set(planned, {
    outcome: "not-run",
    waiting: `Counts once this ${when}: ${needed.check.title}`,
  });
}
