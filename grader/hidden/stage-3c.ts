import { EXAMPLES, examples, type Example } from "../../tests/examples";
import { fieldsOf, marksOf, sameGreys, sameHint, sameMarks } from "../../tests/judges/scorer";
import { isPlaceholder } from "../../tests/judges/values";
import { hint } from "../../tests/probes";
import { check, NOT_STARTED, PASS, wrong, type HiddenStage, type Verdict } from "../engine/check";
import { show } from "../engine/values";
import { diagnoseHint } from "./diagnose";
import { FIRST_SURPLUS_GROUP, GROUPS } from "./key/groups";
import { byName } from "./named";
import { givenMethods, nothing, twoHints } from "./probes";
import type { Sweep } from "./key/sweep";

// A Hint that always gives the same answer has none of the faults that these checks look for,
// so they count only once it gets the easy pairs right.
const needs = "3c-no-repeats-marks";

export function stage3c(sweep: Sweep): HiddenStage {
  const { groups, key } = sweep;
  return {
    id: "3c",
    checks: [
      ...byName("3c", { probe: hint, judge: sameHint }, "scoop", "GEESE", "ERASE"),
      ...GROUPS.map(({ id, title, weight }, i) =>
        check({
          id: `3c-${id}-marks`,
          title: `the marks, wherever ${title}`,
          weight,
          probe: hint,
          cases: [groups[i]],
          judge: sameMarks,
          acceptsRightAnswers: true,
        }),
      ),
      check({
        id: "3c-greys",
        title: "notInPuzzle, on every pattern with no surplus copy",
        weight: 2,
        probe: hint,
        cases: groups.slice(0, FIRST_SURPLUS_GROUP),
        judge: sameGreys,
        acceptsRightAnswers: true,
      }),
      check({
        id: "3c-surplus-greys",
        title: "notInPuzzle, on every pattern with a surplus copy",
        weight: 2,
        probe: hint,
        cases: groups.slice(FIRST_SURPLUS_GROUP),
        judge: sameGreys,
        acceptsRightAnswers: true,
      }),
      check({
        id: "3c-keeps-no-secret",
        title: "a Hint keeps nothing about the secret",
        weight: 1,
        needs,
        probe: twoHints,
        // The second pair also differs in which letters of the secret are claimed.
        cases: [
          {
            input: [
              ["ERASE", "SPEED"],
              ["ERASE", "SHEEP"],
            ],
          },
          {
            input: [
              ["CRANE", "SPEED"],
              ["CRANE", "HOTEL"],
            ],
          },
        ],
        judge: keepsNoSecret,
      }),
      check({
        id: "3c-independent",
        title: "one Hint does not change another",
        weight: 1,
        needs,
        probe: twoHints,
        cases: [
          {
            input: [
              ["SPEAK", "SHAPE"],
              ["crown", "world"],
            ],
          },
        ],
        judge: staysAsItWas,
      }),
      check({
        id: "3c-keeps-case",
        title: "letters come back in the case given",
        weight: 1,
        needs,
        probe: hint,
        cases: examples("skate", "scoop", "GEESE", "CRANE"),
        judge: keepsCase,
      }),
      check({
        id: "3c-other-lengths",
        title: "words that are not five letters long",
        weight: 1,
        needs,
        probe: hint,
        cases: key.otherLengths,
        judge: sameHint,
      }),
      check({
        id: "3c-given-methods",
        title: "marks() and isWin() still agree with the strings",
        weight: 1,
        needs,
        probe: givenMethods,
        cases: EXAMPLES,
        judge: methodsAgree,
      }),
      check({
        id: "3c-comment",
        title: "a comment says how the strings are built, and why",
        weight: 1,
        probe: nothing,
        cases: [{ input: null }],
        judge: (_answer, _case, { writing }) =>
          writing.some(({ key, text }) => key === "strings" && text !== "")
            ? PASS
            : wrong({
                summary: "The comment that justifies how you build the strings is missing.",
                advice: ["Write it at the top of the constructor. Any words of your own will do."],
              }),
      }),
    ],
    diagnose: (student) => diagnoseHint(student, sweep),
  };
}

function keepsNoSecret(answer: unknown): Verdict {
  const { before, other } = Object(answer);
  // If the strings themselves differ the scorer is wrong, and other checks charge for that.
  if (show(before?.strings) !== show(other?.strings)) return PASS;
  const [one, two] = [Object(before?.fields), Object(other?.fields)];
  const field = Object.keys({ ...one, ...two }).find((name) => one[name] !== two[name]);
  if (field === undefined) return PASS;
  return wrong({
    summary: `These two have the same marks, but their field ${show(field)} differs.`,
    mistake: {
      id: "stores-secret",
      name: "The Hint keeps something about the secret",
      question:
        "Is that value needed once the constructor has ended, or could it be a local variable?",
    },
  });
}

function staysAsItWas(answer: unknown): Verdict {
  const { before, after } = Object(answer);
  if (show(before?.strings) === show(after)) return PASS;
  return wrong({
    summary: `Making the second Hint changed the first, from ${show(before?.strings)} to ${show(after)}.`,
    advice: ["Do the two share a variable that lives outside the object?"],
  });
}

function keepsCase(answer: unknown, { input }: Example): Verdict {
  const isLower = input === input.toLowerCase();
  const changed = fieldsOf(answer).find(
    (field) =>
      typeof field === "string" &&
      !isPlaceholder(field) &&
      (isLower ? /[A-Z]/ : /[a-z]/).test(field),
  );
  if (changed === undefined) return PASS;
  return wrong({
    summary: `The words are in ${isLower ? "lower" : "upper"} case, but a field holds ${show(changed)}.`,
    mistake: {
      id: "changes-case",
      name: "The letters come back in another case",
      question: "Both words arrive in one case. Does the constructor need to change it?",
    },
  });
}

function methodsAgree(answer: unknown, { marks: { length } }: Example): Verdict {
  const { strings, marks, isWin } = Object(answer);
  const own = marksOf(fieldsOf(strings), length);
  if (own === null) return fieldsOf(strings).some(isPlaceholder) ? NOT_STARTED : PASS;
  if (marks === own && isWin === /^G+$/.test(own)) return PASS;
  return wrong({
    summary: `Its strings stand for ${own}, but marks() gives ${show(marks)} and isWin() gives ${show(isWin)}.`,
    advice: ["Put those two methods back as the starter had them."],
  });
}
