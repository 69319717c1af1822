/** Two letters that changed places count as one slip, which is the commonest in typing. */
function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const replaced = (above[column - 1] ?? 0) + (a[row - 1] === b[column - 1] ? 0 : 1);
      const isSwap = a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      const swapped = (isSwap ? twoAbove[column - 2] : undefined) ?? replaced;
      current.push(Math.min(replaced, swapped + 1, (above[column] ?? 0) + 1, (current[column - 1] ?? 0) + 1));
    }
    twoAbove = above;
    above = current;
  }
  return above[b.length] ?? 0;
}

/** The known name for which this one is likely a slip, if there is one. */
export function nearest(unknown: string, known: readonly string[]): string | undefined {
  const typed = unknown.slice(0, 64).toLowerCase();
  const [best] = known
    .map((name) => ({ name, distance: editDistance(typed, name.toLowerCase()) }))
    .sort((a, b) => a.distance - b.distance);
  return best && best.distance <= Math.min(2, best.name.length - 1) ? best.name : undefined;
}

/** The end of an error about an unknown name: the likely one, or else all that there are. */
export function suggest(unknown: string, known: readonly string[]): string {
  if (known.length === 0) return "there are none";
  const likely = nearest(unknown, known);
  return likely === undefined ? `the choices are ${known.join(", ")}` : `did you mean "${likely}"?`;
}
