import { sum } from "../harness/statistics.ts";
import type { ServerAnswers, ServerTotals, Trial } from "./trial.ts";
import { type Generator, generatorOf } from "./workloads/workloads.ts";

/** A step is timed by the clock, which runs on while the process waits for its core. The slowest are taken to have waited. */
const TRUSTED_SHARE = 0.95;
const STOPPED_MS = 10_000;

/** A server's generators, one a room. They wait until every client is in, so each engine is measured on the same ticks. */
export class Generators {
  /** The rooms count here each change of input that reaches their rules. */
  inputChanges = 0;
  readonly all: readonly Generator[];
  private readonly lastTick: number;
  /** How long each step took, in the order in which they were taken. */
  private readonly stepMs: Float32Array;
  private steps = 0;
  private running = false;
  private awaited: { readonly tick: number; readonly resolve: (totals: ServerTotals) => void } | undefined;

  constructor({ workload, seed, lastTick }: Trial) {
    this.all = Array.from({ length: workload.rooms }, (_, room) => generatorOf(workload, seed, room));
    this.lastTick = lastTick;
    this.stepMs = new Float32Array(workload.rooms * lastTick);
  }

  of(room: number): Generator {
    const generator = this.all[room];
    if (!generator) throw new Error(`the workload has no room ${room}`);
    return generator;
  }

  /** A room calls this once a tick. */
  step(generator: Generator): void {
    if (!this.running || generator.tick === this.lastTick) return;
    const startMs = performance.now();
    generator.step();
    this.stepMs[this.steps++] = performance.now() - startMs;
    if (generator === this.all[0] && generator.tick === this.awaited?.tick)
      this.awaited.resolve(this.totals());
  }

  start(): void {
    this.running = true;
  }

  /** What a server answers the benchmark. */
  answers(port: number): ServerAnswers {
    return {
      port: () => port,
      runTo: (tick) => this.runTo(tick),
      generatorMs: (from, to) => this.costMs(from, to),
    };
  }

  private async runTo(tick: number): Promise<ServerTotals> {
    const first = this.of(0);
    this.start();
    if (first.tick >= tick) return this.totals();
    let watchdog: NodeJS.Timeout | undefined;
    return new Promise<ServerTotals>((resolve, reject) => {
      this.awaited = { tick, resolve };
      let seenTick = first.tick;
      watchdog = setInterval(() => {
        if (first.tick === seenTick) reject(new Error(`The first room stopped at tick ${seenTick}.`));
        seenTick = first.tick;
      }, STOPPED_MS);
    }).finally(() => clearInterval(watchdog));
  }

  /** What the steps between two `ServerTotals.ticks` cost. That is no engine's work. */
  private costMs(from: number, to: number): number {
    const sorted = this.stepMs.slice(from, to).sort();
    const mostMs = sorted[Math.floor(sorted.length * TRUSTED_SHARE)] ?? 0;
    return sum(Array.from(sorted, (ms) => Math.min(ms, mostMs)));
  }

  private totals(): ServerTotals {
    const { user, system } = process.cpuUsage();
    return { cpuMs: (user + system) / 1000, ticks: this.steps, inputChanges: this.inputChanges };
  }
}
