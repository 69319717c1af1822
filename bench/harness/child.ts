import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { probe } from "./probe.js";

type Answers = Record<string, (...given: never[]) => unknown>;
type Probe = typeof probe;

export interface ChildOptions {
  /** A command to run it under, such as `taskset`. It must replace itself with the program. */
  readonly prefix?: readonly string[];
}

/** Eight seconds after the start, V8 would stop to give back what the compiler used, in the midst of the measuring. */
const COMPILER = ["--import", import.meta.resolve("tsx"), "--no-memory-reducer"];

const beside = (file: string): URL => new URL(file, import.meta.url);

/** A Node process under measurement. It answers what `probe.js` does, and what it gives to `ready`. */
export class Child<Own extends Answers = Record<never, never>> {
  /** What it has printed so far. Its standard error is ours. */
  stdout = "";
  /** Resolves to its exit code. */
  readonly exited: Promise<number | null>;
  private readonly process: ChildProcess;
  private readonly name: string;
  private readonly waiting = new Map<number, (value: never) => void>();
  private asked = 0;

  /** A TypeScript file gets `trifulca` from the built product, as a user's program would. */
  constructor(file: URL, args: readonly (string | number)[], { prefix = [] }: ChildOptions = {}) {
    const path = fileURLToPath(file);
    const compiler = path.endsWith(".ts") ? COMPILER : [];
    const node = [process.execPath, "--expose-gc", ...compiler, "--import", beside("probe.js").href];
    const [program = "", ...rest] = [...prefix, ...node, path, ...args.map(String)];
    this.name = join(basename(join(path, "..")), basename(path));
    this.process = spawn(program, rest, {
      stdio: ["ignore", "pipe", "inherit", "ipc"],
      env: { ...process.env, TSX_TSCONFIG_PATH: fileURLToPath(beside("built.tsconfig.json")) },
    });
    this.process.stdout?.setEncoding("utf8").on("data", (text: string) => {
      this.stdout += text;
    });
    this.process.on("message", ({ id, value }: { id: number; value: never }) =>
      this.waiting.get(id)?.(value),
    );
    this.exited = once(this.process, "close").then(([code]) => code);
  }

  /** Runs a script with `settings` as JSON for its argument, and resolves once it has called `ready`. */
  static async start<Own extends Answers>(file: URL, settings: object): Promise<Child<Own>> {
    const child = new Child<Own>(file, [JSON.stringify(settings)]);
    await child.unlessEnded(new Promise((resolve) => child.waiting.set(0, resolve)));
    return child;
  }

  get pid(): number {
    return this.process.pid ?? 0;
  }

  ask<Name extends keyof (Own & Probe)>(
    name: Name,
    ...given: Parameters<(Own & Probe)[Name]>
  ): Promise<Awaited<ReturnType<(Own & Probe)[Name]>>> {
    const id = ++this.asked;
    // A process that has gone is reported by `unlessEnded`.
    this.process.send({ id, name, given }, () => {});
    return this.unlessEnded(new Promise((resolve) => this.waiting.set(id, resolve)));
  }

  /** Resolves to the first thing that it prints which matches. */
  printed(pattern: RegExp): Promise<string> {
    return this.unlessEnded(
      new Promise((resolve) => {
        const look = (): void => {
          const found = pattern.exec(this.stdout);
          if (found) resolve(found[0]);
        };
        this.process.stdout?.on("data", look);
        look();
      }),
    );
  }

  async stop(): Promise<void> {
    this.process.kill("SIGKILL");
    await this.exited;
  }

  private unlessEnded<T>(result: Promise<T>): Promise<T> {
    const ended = this.exited.then((code) => {
      throw new Error(`${this.name} ended early, with code ${code}.`);
    });
    return Promise.race([result, ended]);
  }
}
