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
