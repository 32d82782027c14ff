/** The limits that an assignment's settings can raise, each with its default and its most. */
export const RAISABLE = { callSeconds: [1, 10], totalSeconds: [12, 120], answerMegabytes: [1, 24] };

export type Raised = Partial<Record<keyof typeof RAISABLE, number>>;
