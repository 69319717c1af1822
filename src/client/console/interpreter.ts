import { wordsOf } from "../../sim/console-line.ts";
import { suggest } from "../../wire/suggest.ts";
import { type Entry, shown } from "./entries.ts";

function sharedStart(words: readonly string[]): string {
  return words.reduce((start, word) => {
    let length = 0;
    while (length < start.length && start[length] === word[length]) length++;
    return start.slice(0, length);
  });
}

/** Runs and completes the console's lines. */
export class Interpreter {
  private readonly entries: () => readonly Entry[];

  /** Of two entries with one name, the first counts. */
  constructor(entries: () => readonly Entry[]) {
    this.entries = entries;
  }

  /** Returns what to print. It throws the reason if the line cannot be run. */
  run(line: string): string | undefined {
    const [name = "", ...words] = wordsOf(line);
    const entries = this.entries();
    const entry = entries.find((each) => each.name === name);
    if (!entry)
      throw new Error(
        `there is no command or variable "${name}"; ${suggest(
          name,
          entries.map((each) => each.name),
        )}`,
      );
    const result = entry.run(words);
    return result === undefined ? undefined : shown(result);
  }

  /** The line with its last word carried on as far as is certain, and the words that it could become. */
  complete(line: string): { readonly line: string; readonly choices: readonly string[] } {
    const words = wordsOf(line);
    const begun = /\S$/.test(line) ? (words.pop() ?? "") : "";
    const [name, ...rest] = words;
    const entries = this.entries();
    const known =
      name === undefined
        ? entries.map((each) => each.name)
        : entries.find((each) => each.name === name)?.complete(rest);
    const choices = [...new Set(known)].filter((word) => word.startsWith(begun)).sort();
    if (choices.length === 0) return { line, choices };
    return {
      line: `${line}${sharedStart(choices).slice(begun.length)}${choices.length === 1 ? " " : ""}`,
      choices,
    };
  }

  /** A line for each entry. */
  list(): string {
    const rows = this.entries().map((entry) => [`${entry.name} ${entry.usage()}`, entry.help] as const);
    const width = Math.max(...rows.map(([usage]) => usage.length));
    return rows.map(([usage, help]) => `${usage.padEnd(width)}  ${help}`.trimEnd()).join("\n");
  }
}
