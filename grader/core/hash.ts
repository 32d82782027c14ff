import { createHash } from "node:crypto";

/** SHA-256, in hexadecimal. */
export function hashOf(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}
