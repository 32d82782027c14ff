import { statSync } from "node:fs";
import { InputError } from "./errors";

/** Before it is read, since a file far past the limit would use up the memory. */
export function refuseIfLarger(path: string, megabytes: number): void {
  let size: number;
  try {
    ({ size } = statSync(path));
  } catch {
    // Reading it will say what is wrong.
    return;
  }
  if (size > megabytes * 1e6) {
    throw new InputError(
      `${path} is too large: it has ${Math.ceil(size / 1e6)} MB, and the limit is ${megabytes} MB.`,
    );
  }
}
