import { createHash } from "node:crypto";
import { ruleFor } from "../../tests/judges/rules";
import { NO_OWN_ROW, readTable, type Table } from "../../tests/judges/table";
import { trickyPairs } from "../../tests/probes";
import {
  check,
  NOT_STARTED,
  PASS,
  wrong,
  type HiddenStage,
  type StudentAnswers,
  type Verdict,
} from "../engine/check";
import { compare } from "../engine/values";
import { lookUp, type Sweep } from "./key/sweep";

const trial = { weight: 1, probe: trickyPairs, cases: [{ input: null }] };

export async function tableFingerprint(student: StudentAnswers): Promise<Record<string, string>> {
  const [answer] = await student.answersTo(trial.probe, trial.cases);
  const rows = new Set(readTable(answer)?.rows.map(({ pair, marks }) => `${pair} ${marks}`));
  if (rows.size === 0) return {};
  return {
    "table of pairs": createHash("sha256")
      .update([...rows].sort().join())
      .digest("hex"),
  };
}

export function stage3d(sweep: Sweep): HiddenStage {
  const mistakes = sweep.key.mistakes.flatMap(({ exposedBy }) =>
    exposedBy ? [Buffer.from(exposedBy, "base64")] : [],
  );

  /** The places in the sweep of the rows that count, and a note on each row that does not. */
  function mark(table: Table): { places: number[]; notes: string[] } {
    const notes = [...table.malformed, ...table.notes];
    const places = table.rows.flatMap(({ number, pair, marks }) => {
      const { place, marks: right } = lookUp(sweep, pair);
      if (marks === right) return [place];
      const rule = ruleFor(pair, right, compare("", right, marks).differsAt);
      notes.push(
        `Row ${number} of trickyPairs, ${pair}, does not count: its marks ${marks} are wrong. ${rule}`,
      );
      return [];
    });
    return { places, notes };
  }

  function hasRightRow(answer: unknown): Verdict {
    const table = readTable(answer);
    if (!table) return NOT_STARTED;
    const { places, notes } = mark(table);
    if (places.length > 0) return { outcome: "pass", notes };
    return wrong({
      summary: table.rows.length > 0 ? "No row has the right marks." : NO_OWN_ROW,
      advice: notes,
    });
  }

  function exposesMistakes(answer: unknown): Verdict {
    const table = readTable(answer);
    if (!table) return NOT_STARTED;
    const { places } = mark(table);
    const exposed = mistakes.filter((bits) =>
      places.some((place) => bits[place >> 3] & (1 << (place & 7))),
    );
    if (exposed.length === mistakes.length) return PASS;
    return wrong({
      summary: `Your rows expose ${exposed.length} of our ${mistakes.length} wrong scorers.`,
      advice: [
        "Vary your pairs: repeats in the guess, in the secret and in both; two and three copies; " +
          "a green before and after a yellow; the first and the last letter.",
      ],
      share: exposed.length / mistakes.length,
    });
  }

  return {
    id: "3d",
    // Here the rows are compared with the key, so that a wrong Hint costs nothing in this stage.
    replacements: [
      check({
        id: "3d-rows",
        title: "trickyPairs has a pair of your own with the right marks",
        ...trial,
        judge: hasRightRow,
      }),
    ],
    checks: [
      check({
        id: "3d-exposes",
        title: "the pairs expose the known wrong scorers",
        ...trial,
        judge: exposesMistakes,
      }),
    ],
  };
}
