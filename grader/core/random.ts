export interface Random {
  /** Both ends are included. */
  whole(from: number, to: number): number;
  pick<T>(items: ArrayLike<T>): T;
}

/** Chance that is the same in every run, as a grade has to be. */
export function seeded(seed: number): Random {
  let state = seed;
  function whole(from: number, to: number): number {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return from + Math.floor((state / 2 ** 32) * (to - from + 1));
  }
  return { whole, pick: (items) => items[whole(0, items.length - 1)] };
}
