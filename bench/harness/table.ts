/** A missing figure is shown as a dash. */
export type Cell = string | number | undefined;

/** Three significant digits, but every digit of a whole part. */
export function figure(value: number): string {
  const digits = Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en", digits);
}

/** A heading and a Markdown table, padded to be read as it is. Columns that hold numbers are set to the right. */
export function table(title: string, head: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const text = (cell: Cell): string => (typeof cell === "number" ? figure(cell) : (cell ?? "–"));
  const columns = head.map((name, column) => {
    const cells = [name, ...rows.map((row) => text(row[column]))];
    const width = Math.max(3, ...cells.map(({ length }) => length));
    const right = rows.some((row) => typeof row[column] === "number");
    const padded = cells.map((cell) => (right ? cell.padStart(width) : cell.padEnd(width)));
    return padded.toSpliced(1, 0, (right ? ":" : "-").padStart(width, "-"));
  });
  const lines = Array.from({ length: rows.length + 2 }, (_, line) => columns.map((cells) => cells[line]));
  return `### ${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`;
}
