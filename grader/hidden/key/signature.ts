import { createHash } from "node:crypto";

/**
 * A digest of a scorer's wrong answers that does not depend on the seed: each letter is replaced
 * by where the pair first has it. Two scorers share one only if all their answers are the same.
 */
export class Signature {
  private readonly hash = createHash("sha256");
  private readonly buffer = Buffer.alloc(2 ** 16);
  private used = 0;
  /** By character code. Zero for a character that the pair lacks. */
  private readonly firstPlace = new Uint8Array(128);

  /** `index` is the pair's place in the sweep. */
  add(index: number, pair: string, answer: unknown): void {
    const text = typeof answer === "string" ? answer : JSON.stringify(answer).slice(0, 10_000);
    const { buffer, firstPlace } = this;
    if (this.used + 4 + text.length > buffer.length) this.flush();
    let at = buffer.writeInt32BE(-1 - index, this.used);

    for (let i = pair.length - 1; i >= 0; i--) firstPlace[pair.charCodeAt(i) | 32] = i + 1;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i) | 32;
      buffer[at++] = firstPlace[code] || code;
    }
    for (let i = 0; i < pair.length; i++) firstPlace[pair.charCodeAt(i) | 32] = 0;
    this.used = at;
  }

  digest(): string {
    this.flush();
    return this.hash.digest("hex").slice(0, 32);
  }

  private flush(): void {
    this.hash.update(this.buffer.subarray(0, this.used));
    this.used = 0;
  }
}
