/** The name that `wanted` is most likely a misspelling of, if any is near enough. */
export function nearest(wanted: string, names: string[], mostEdits = 2): string | undefined {
  return names
    .filter((name) => Math.abs(name.length - wanted.length) <= mostEdits)
    .map((name) => ({ name, edits: editDistance(name.toLowerCase(), wanted.toLowerCase()) }))
    .filter(({ edits }) => edits <= mostEdits)
    .sort((a, b) => a.edits - b.edits)[0]?.name;
}

/** A short name is near to too many others. */
export function misspelt(wanted: string, names: string[]): string | undefined {
  return nearest(wanted, names, wanted.length > 4 ? 2 : wanted.length > 3 ? 1 : 0);
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (const letter of a) {
    const next = [row[0] + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(letter !== b[j])));
    }
    row = next;
  }
  return row[b.length];
}
