import { InputError } from "./errors";
import { isRecord, readJson } from "./files";
import { refuseIfLarger } from "./size-limit";

export interface Pools {
  public: number;
  hidden: number;
}

export interface Settings {
  /** The file that they came from, for error messages. */
  path: string;
  seed: number;
  /** By stage id. */
  points: Record<string, Pools>;
  /** As written. Only the staff's commands need these, and course/ checks them. */
  course: Partial<Record<(typeof COURSE_KEYS)[number], unknown>>;
}

const COURSE_KEYS = ["deadline", "timeZone", "latePenalty", "byHand", "gradebook"] as const;
const KEYS = ["format", "seed", "points", ...COURSE_KEYS];
const MOST_MEGABYTES = 1;
export const MOST_POINTS = 10_000;

export function readSettings(path: string): Settings {
  function refuse(problem: string): never {
    throw new InputError(`${path}: ${problem}.`);
  }

  function object(value: unknown, name: string, keys?: string[]): Record<string, unknown> {
    if (!isRecord(value)) refuse(`${name} must be an object in { }`);
    const unknown = keys && Object.keys(value).find((key) => !keys.includes(key));
    if (unknown !== undefined) {
      refuse(`${name} has the unknown key ${JSON.stringify(unknown)}; use ${keys?.join(", ")}`);
    }
    return value;
  }

  function whole(value: unknown, name: string, most: number): number {
    if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) {
      return value;
    }
    const found = JSON.stringify(value) ?? "missing";
    refuse(`${name} must be a whole number from 0 to ${most}, but is ${found}`);
  }

  refuseIfLarger(path, MOST_MEGABYTES);
  const { format = 1, seed, points, ...course } = object(readJson(path), "the file", KEYS);
  if (format !== 1) refuse(`this kit reads "format": 1, not ${JSON.stringify(format)}`);

  const pools = Object.entries(object(points, '"points"')).map(([id, value]): [string, Pools] => {
    const stage = `stage ${JSON.stringify(id)}`;
    const pool = object(value, stage, ["public", "hidden"]);
    return [
      id,
      {
        public: whole(pool.public, `"public" of ${stage}`, MOST_POINTS),
        hidden: whole(pool.hidden, `"hidden" of ${stage}`, MOST_POINTS),
      },
    ];
  });
  return {
    path,
    seed: whole(seed, '"seed"', 2 ** 32 - 1),
    points: Object.fromEntries(pools),
    course,
  };
}
