/** What every benchmark's command has in common: its flags, and how it hands in its results. */
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { Command } from "commander";

export { numberFrom, wholeFrom } from "../../src/cli/numbers.ts";

export interface Findings {
  readonly json: object;
  /** Markdown, a paragraph or a table each. */
  readonly text: readonly string[];
  /** SVG, by the name of its file in docs/pictures. */
  charts(): Readonly<Record<string, string>>;
}

/** Says how far a run has come, on standard error, which leaves standard output to the results. */
export function progress(text: string): void {
  console.error(`${text}…`);
}

/** Add the benchmark's own flags to it, and pass it to `runBenchmark`. */
export function benchmark(name: string, description: string): Command {
  return new Command(`npm run -s bench -- ${name}`)
    .description(description)
    .option("--json", "print one JSON object in place of tables")
    .option("--draw", "write the charts to docs/pictures");
}

export async function runBenchmark<Flags>(
  command: Command,
  measure: (flags: Flags) => Promise<Findings>,
): Promise<void> {
  const flags = command.parse().opts<Flags & { json?: boolean; draw?: boolean }>();
  const { json, text, charts } = await measure(flags).catch((error: Error) => {
    console.error(error.message);
    return process.exit(1);
  });
  const machine = `Node ${process.versions.node} on ${cpus().length} × ${cpus()[0]?.model.trim()}`;
  console.log(flags.json ? JSON.stringify({ ...json, machine }) : [...text, `${machine}.`].join("\n\n"));
  for (const [name, svg] of Object.entries(flags.draw ? charts() : {})) {
    writeFileSync(new URL(`../../docs/pictures/${name}.svg`, import.meta.url), svg);
    console.error(`Drew docs/pictures/${name}.svg`);
  }
}
