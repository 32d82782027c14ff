import { assignment, range } from "../../grader/author";
import type * as Code from "./solution";

export default assignment<typeof Code>({
  title: "__title__",
  file: "__work__",
  stages: [
    {
      id: "1",
      title: "The fewest coins",
      call: "coinsFor",
      // Students see the examples.
      examples: [
        { args: [30], gives: [25, 5] },
        { args: [0], gives: [], why: "No money takes no coins." },
        { args: [-1], throws: true },
      ],
      // The cases are hidden. Each is a list of arguments, and the solution gives its answer.
      cases: range(-5, 200).map((cents) => [cents]),
      mistakes: [
        {
          name: "each coin only once",
          question: "How many quarters does it take to make 50 cents?",
          replace: ["while (cents >= coin)", "if (cents >= coin)"],
        },
      ],
    },
  ],
});
