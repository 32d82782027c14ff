// What a repository needs is always worked out from what GitHub has now. So there is no record to
// keep, and a run that was killed is simply run again.

export interface Step {
  /** For the plan, such as "create it". */
  what: string;
  /** About how many requests it costs of those that GitHub limits. */
  writes: number;
  take(): Promise<void>;
}

export interface Needs {
  steps: Step[];
  /** What the staff should know, and the kit leaves as it is. */
  notes: string[];
}

export const ADMINISTRATION = "administration: write";

/** Steps that can be worked out only once the repository is there. */
export async function takeAll(needs: Promise<Needs>): Promise<void> {
  for (const step of (await needs).steps) await step.take();
}
