import type { ServerTotals, Trial } from "./trial.ts";
import { type Generator, generatorOf } from "./workloads/workloads.ts";

/** A server's generators, one a room. They wait until every client is in, so each engine is measured on the same ticks. */
export class Generators {
  /** The rooms count here each change of input that reaches their rules. */
  inputChanges = 0;
  readonly all: readonly Generator[];
  private readonly lastTick: number;
  private running = false;
  private awaited: { readonly tick: number; readonly resolve: (totals: ServerTotals) => void } | undefined;

  constructor({ workload, seed, lastTick }: Trial) {
    this.all = Array.from({ length: workload.rooms }, (_, room) => generatorOf(workload, seed, room));
    this.lastTick = lastTick;
  }

  of(room: number): Generator {
    const generator = this.all[room];
    if (!generator) throw new Error(`the workload has no room ${room}`);
    return generator;
  }

  /** A room calls this once a tick. */
  step(generator: Generator): void {
    if (!this.running || generator.tick === this.lastTick) return;
    generator.step();
    if (generator === this.all[0] && generator.tick === this.awaited?.tick)
      this.awaited.resolve(this.totals());
  }

  start(): void {
    this.running = true;
  }

  runTo(tick: number): Promise<ServerTotals> {
    this.start();
    return new Promise((resolve) => {
      if (this.of(0).tick >= tick) resolve(this.totals());
      else this.awaited = { tick, resolve };
    });
  }

  private totals(): ServerTotals {
    const { user, system } = process.cpuUsage();
    const ticks = this.all.reduce((sum, { tick }) => sum + tick, 0);
    return { cpuMs: (user + system) / 1000, atMs: performance.now(), ticks, inputChanges: this.inputChanges };
  }
}
