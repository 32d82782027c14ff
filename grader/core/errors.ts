/** A wrong call or unusable input. Its message is one line that names the cause. Exit status 2. */
export class InputError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
