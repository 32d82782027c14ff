import { examples, type Example } from "../../tests/examples";
import { check, type Check, type Trial } from "../engine/check";

/** One check for each of these pairs from the handout, with the pair in its title. */
export function byName(stage: string, trial: Trial<Example>, ...guesses: string[]): Check[] {
  return examples(...guesses).map((example) =>
    check({
      id: `${stage}-${example.input.replace("/", "-").toLowerCase()}`,
      title: example.input,
      weight: 1,
      cases: [example],
      ...trial,
    }),
  );
}
