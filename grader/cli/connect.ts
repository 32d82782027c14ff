import { GitHub } from "../github/client";
import { warn, type Io } from "./command";

/** GitHub's main rate limit starts afresh every hour. */
export const OVER_AN_HOUR = 65 * 60_000;

export function connect(io: Io, longestWaitMs: number): GitHub {
  return new GitHub({
    env: io.env,
    clock: io.clock,
    warn: (line) => warn(io, line),
    longestWaitMs,
  });
}
