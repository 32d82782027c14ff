export function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

/** Points have two decimals at most. */
export function rounded(points: number): number {
  return Number(points.toFixed(2));
}

export function median(numbers: number[]): number | null {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return middle < 0 ? null : rounded((sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2);
}
