export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

/** Combines several runs' figures, key by key. */
export function across<Key extends string>(
  runs: readonly Readonly<Record<Key, number>>[],
  combine: (values: readonly number[]) => number,
): Record<Key, number> {
  const [first] = runs;
  if (!first) throw new Error("there are no runs to combine");
  const combined: Record<Key, number> = { ...first };
  for (const key in combined) combined[key] = combine(runs.map((run) => run[key]));
  return combined;
}

export type Spread = Record<"mean" | "least" | "most" | "deviation", number>;

export function spread(values: readonly number[]): Spread {
  const middle = mean(values);
  const deviation = Math.sqrt(sum(values.map((value) => (value - middle) ** 2)) / (values.length - 1));
  return { mean: middle, least: Math.min(...values), most: Math.max(...values), deviation };
}

/** The least-squares line through samples that are `step` apart, the first at 0. */
export function trend(values: readonly number[], step: number): Record<"start" | "slope", number> {
  const offsets = values.map((_, index) => (index - (values.length - 1) / 2) * step);
  const slope =
    sum(values.map((value, index) => value * (offsets[index] ?? 0))) / sum(offsets.map((x) => x * x));
  return { start: mean(values) + slope * (offsets[0] ?? 0), slope };
}
