// Probes for what one Hint's strings cannot show.

import type { Student } from "../../tests/probes";
import type { Branch, Probe } from "../core/probe";

type Hint = InstanceType<Student["Hint"]>;
type Pair = [guess: string, secret: string];

const newHint = ([guess, secret]: Pair): string => `new Hint("${guess}", "${secret}")`;
const stringsOf = (hint: Hint): unknown[] => [
  hint.correctlyPlaced,
  hint.incorrectlyPlaced,
  hint.notInPuzzle,
];

/** The compiler has given each class with #private fields a method that shows them. */
function privateFields(value: object): [string, unknown][] {
  const fields: [string, unknown][] = [];
  for (let owner = value; (owner = Object.getPrototypeOf(owner));) {
    for (const name of Object.getOwnPropertyNames(owner)) {
      if (!name.startsWith("__privateFields")) continue;
      try {
        fields.push(...Object.entries(Reflect.get(owner, name).call(value)));
      } catch {
        // It has that prototype, but was not made by that class.
      }
    }
  }
  return fields;
}

/** Everything that an object holds, however deep, hidden or oddly keyed. */
function contents(value: unknown, seen: unknown[] = []): string {
  if (typeof value !== "object" || value === null)
    return typeof value === "function" ? "" : String(value);
  if (seen.includes(value)) return "";
  seen.push(value);
  const inside = Reflect.ownKeys(value).map((key) => [String(key), Reflect.get(value, key)]);
  inside.push(...privateFields(value));
  if (Symbol.iterator in value) inside.push(["", ...(value as Iterable<unknown>)]);
  return inside.map((entry) => entry.map((each) => contents(each, seen)).join(":")).join();
}

function fieldsOf(hint: Hint): Record<string, string> {
  const getters = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(hint)))
    .filter(([, descriptor]) => descriptor.get)
    .map(([name]) => name);
  const fields = [...Reflect.ownKeys(hint), ...getters].map((key) => [
    String(key),
    Reflect.get(hint, key),
  ]);
  return Object.fromEntries(
    [...fields, ...privateFields(hint)].map(([name, value]) => [name, contents(value, [hint])]),
  );
}

export const twoHints: Probe<[Pair, Pair], Student> = {
  name: "twoHints",
  uses: ["Hint"],
  call: (pairs) => pairs.map(newHint).join(", then "),
  run(student, [first, second]) {
    let one: Hint, two: Hint, before: object;
    try {
      one = new student.Hint(first[0], first[1]);
      before = { strings: stringsOf(one), fields: fieldsOf(one) };
      two = new student.Hint(second[0], second[1]);
    } catch {
      // Another check reports a throw, and it is not charged twice.
      return null;
    }
    return {
      before,
      after: stringsOf(one),
      other: { strings: stringsOf(two), fields: fieldsOf(two) },
    };
  },
};

/** Makes a Hint. For "?", gives the branches that were reached but not run since the last "?". */
export const unrunBranches: Probe<string, Student> = {
  name: "unrunBranches",
  uses: ["Hint"],
  needsCoverage: true,
  call: (pair) => newHint(pair.split("/") as Pair),
  run({ Hint, __ran: ran = [], __branches: json = "[]" }, pair) {
    if (pair !== "?") return (new Hint(...(pair.split("/") as Pair)), "");
    const branches: Branch[] = JSON.parse(json);
    const unrun = branches.filter(({ parent }, i) => ran[parent] === 1 && ran[i] === 0);
    for (const i of branches.keys()) ran[i] = 0;
    return unrun;
  },
};

/** For a check that reads the file and runs none of it. */
export const nothing: Probe<null, Student> = {
  name: "nothing",
  uses: [],
  call: () => "The Hint constructor",
  run: () => null,
};
