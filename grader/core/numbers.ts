export function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

/** Points have two decimals at most. */
export function rounded(points: number): number {
  return Number(points.toFixed(2));
}
