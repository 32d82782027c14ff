import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, InputError, messageOf } from "./errors";

/** The bundler puts this code into grader/generated/, which lies as deep as grader/core/. */
export const ROOT = join(__dirname, "..", "..");

/** Reads UTF-8, UTF-16 or Windows-1252, with or without a BOM. Every line ends in "\n". */
export function decodeText(bytes: Uint8Array): string {
  return decodeBytes(bytes)
    .replace(/^\uFEFF+/, "")
    .replace(/\r+\n?/g, (run) => (run.endsWith("\n") ? "\n" : "\n".repeat(run.length)));
}

function decodeBytes(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const hasUtf8Bom = first === 0xef && second === 0xbb;
    // Without `stream`, some versions of Node read Windows-1252 as Latin-1 and lose its quotes.
    return new TextDecoder(hasUtf8Bom ? "utf-8" : "windows-1252").decode(bytes, { stream: true });
  }
}

/** The file could not be opened, whatever it holds. */
export class UnreadableFile extends InputError {}

/** Reads a file that the user named. One far past `mostMegabytes` would use up the memory. */
export function readText(path: string, mostMegabytes = Infinity): string {
  let megabytes: number;
  try {
    megabytes = Math.ceil(statSync(path).size / 1e6);
    if (megabytes <= mostMegabytes) return decodeText(readFileSync(path));
  } catch (error) {
    const reasons: Record<string, string> = { ENOENT: "no such file", EISDIR: "it is a folder" };
    throw new UnreadableFile(
      `Cannot read ${path}: ${reasons[errorCode(error)] ?? messageOf(error)}.`,
    );
  }
  throw new InputError(
    `${path} is too large: it has ${megabytes} MB, and the limit is ${mostMegabytes} MB.`,
  );
}

export function readJson(path: string, mostMegabytes?: number, remedy = ""): unknown {
  const text = readText(path, mostMegabytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    const reason = messageOf(error)
      .replace(
        / at position (\d+).*/,
        (_, at) => ` on line ${text.slice(0, at).split("\n").length}`,
      )
      .replace(/\s+/g, " ");
    throw new InputError(`${path} is not valid JSON: ${reason}. ${remedy}`.trim());
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A reader sees the old file or the new one, even if this process is killed halfway. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  writeFileSync(draft, content);
  renameSync(draft, path);
}
