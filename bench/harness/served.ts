import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Child, type ChildOptions } from "./child.ts";

/** Runs the built `trifulca` command. */
export function trifulca(args: readonly (string | number)[], options?: ChildOptions): Child {
  return new Child(new URL("../../bin/trifulca.js", import.meta.url), args, options);
}

/** Runs `work` beside a `trifulca serve` that has these flags, a free port and an empty data folder. */
export async function withServer<T>(
  flags: readonly string[],
  options: ChildOptions,
  work: (server: Child, url: string) => Promise<T>,
): Promise<T> {
  const data = mkdtempSync(join(tmpdir(), "trifulca-data-"));
  const server = trifulca(["serve", "--port", 0, "--data", data, "--log-level", "warn", ...flags], options);
  try {
    return await work(server, await server.printed(/http:\/\/\S+/));
  } finally {
    await server.stop();
    rmSync(data, { recursive: true, force: true });
  }
}

/** Reads a server's `/metrics` once, and returns a way to look up each by name. */
export async function metricsOf(url: string): Promise<(name: string) => number> {
  const text = await (await fetch(`${url}/metrics`)).text();
  return (name) => {
    const value = new RegExp(`^${name} (.*)`, "m").exec(text)?.[1];
    if (value === undefined) throw new Error(`${url}/metrics has no ${name}`);
    return Number(value);
  };
}
