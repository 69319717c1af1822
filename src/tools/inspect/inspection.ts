/** What `trifulca inspect` found in a file. */
export interface Inspection {
  /** The keys of the JSON. */
  readonly facts: Readonly<Record<string, unknown>>;
  /** The same for a reader. */
  readonly lines: readonly string[];
  /** Why the engine cannot use the file, though it could tell these facts. */
  readonly refusal?: Error | undefined;
}

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
