// Says why a letter has the mark that it should have. The marks are given, not worked out.

import { listed } from "../../grader/engine/values";

export function ruleFor(pair: string, marks: string, at: number): string {
  const [guess, secret] = pair.split("/");
  const letter = guess[at];
  const which = `Letter ${at + 1}, ${letter},`;
  if (marks[at] === "G") return `${which} is in the same place in ${secret}, so it is green.`;
  if (marks[at] === "Y") {
    return `${which} is not in its place, but ${secret} has an unclaimed ${letter}, so it is yellow.`;
  }
  if (!secret.includes(letter)) return `${which} is not in ${secret}, so it is grey.`;

  const claimers = [...guess].flatMap((each, i) =>
    each === letter && marks[i] !== "-" ? [i] : [],
  );
  const places = listed(claimers.map((i) => i + 1));
  const taken =
    claimers.length === 1
      ? `only one ${letter}, and letter ${places} of the guess claims it`
      : `${claimers.length} copies of ${letter}, and letters ${places} of the guess claim them`;
  const order = claimers.some((i) => i > at) ? " Greens claim first, wherever they stand." : "";
  return `${which} is grey: ${secret} has ${taken}.${order}`;
}

export function naiveRuleFor(pair: string, naive: string, at: number): string {
  if (naive[at] !== "Y") return ruleFor(pair, naive, at);
  const [guess, secret] = pair.split("/");
  return (
    `Letter ${at + 1}, ${guess[at]}, is not in its place but is somewhere in ${secret}, ` +
    "so the naive rule makes it yellow, however often it occurs."
  );
}
