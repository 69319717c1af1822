/** Trifulca against Colyseus, in bytes and in CPU, on the same four workloads. */
import { Option } from "commander";
import { benchmark, numberFrom, runBenchmark, wholeFrom } from "./harness/benchmark.ts";
import { socketFindings, type VirtualPair, virtualFindings } from "./replication/findings.ts";
import { inVirtualTime } from "./replication/in-virtual-time.ts";
import { type Comparison, type Plan, sideBySide } from "./replication/side-by-side.ts";
import type { Trial } from "./replication/trial.ts";
import { SNAPSHOTS_PER_SECOND, TICKS_PER_SNAPSHOT, WORKLOADS } from "./replication/workloads/workloads.ts";

interface Flags extends Omit<Plan, "firstTick">, Record<"seed" | "seconds", number> {
  readonly warmUp?: number;
  readonly workload?: string;
  readonly virtual?: boolean;
  readonly clients?: number;
}

/** In virtual time a room has no more clients than this, unless told: each one's bytes hardly depend on the others. */
const VIRTUAL_CLIENTS = 8;
/**
 * Node compiles a function well only once it has run often. One small room takes long to get there, and until then
 * the compiler is most of what either engine costs. In virtual time only the coder has to settle.
 */
const WARM_UP_SECONDS: Readonly<Record<string, number>> = { brawl: 45, crowd: 10, world: 10, rooms: 10 };
const VIRTUAL_WARM_UP_SECONDS = 5;

const command = benchmark("replication", "Trifulca against Colyseus, in bytes and in server CPU")
  .addOption(new Option("--workload <name>", "run only this one").choices(Object.keys(WORKLOADS)))
  .addOption(new Option("--engine <name>", "run only this one").choices(["trifulca", "colyseus"]))
  .option("--seed <number>", "of the first room's generator", wholeFrom(0, 0x7fffffff), 1)
  .option("--seconds <number>", "of play to measure", numberFrom(0.5, 600), 10)
  .option(
    "--warm-up <seconds>",
    "of play before that (default: 45 for brawl, and otherwise 10)",
    numberFrom(0.5, 600),
  )
  .option("--runs <number>", "of which the median is taken", wholeFrom(1, 99), 1)
  .option(
    "--clients <number>",
    `the most in a room (default: the workload's, or ${VIRTUAL_CLIENTS} if virtual)`,
    wholeFrom(1, 200),
  )
  .option("--no-datagram", "leave out Trifulca's run over lossy datagrams")
  .option("--cpu-prof <dir>", "write CPU profiles of the measured seconds here")
  .addOption(
    new Option("--virtual", "count only Trifulca's bytes, exactly, in virtual time").conflicts([
      "engine",
      "cpuProf",
      "draw",
    ]),
  );

await runBenchmark(command, async (flags: Flags) => {
  const ticksIn = (seconds: number): number =>
    Math.round(seconds * SNAPSHOTS_PER_SECOND) * TICKS_PER_SNAPSHOT;
  const firstTickOf = (name: string): number =>
    ticksIn(flags.warmUp ?? (flags.virtual ? undefined : WARM_UP_SECONDS[name]) ?? VIRTUAL_WARM_UP_SECONDS);
  const mostClients = flags.clients ?? (flags.virtual ? VIRTUAL_CLIENTS : Infinity);
  const trials = Object.entries(WORKLOADS)
    .filter(([name]) => name === (flags.workload ?? name))
    .map(([name, whole]): [string, Trial] => {
      const workload = { ...whole, clients: Math.min(whole.clients, mostClients) };
      return [name, { workload, seed: flags.seed, lastTick: firstTickOf(name) + ticksIn(flags.seconds) }];
    });

  if (flags.virtual) {
    const count = (trial: Trial, firstTick: number): VirtualPair => ({
      trifulca: inVirtualTime(trial, firstTick),
      datagram: flags.datagram ? inVirtualTime({ ...trial, datagrams: true }, firstTick) : undefined,
    });
    return virtualFindings(
      Object.fromEntries(trials.map(([name, trial]) => [name, count(trial, firstTickOf(name))])),
    );
  }
  const workloads: Record<string, Comparison> = {};
  for (const [name, trial] of trials)
    workloads[name] = await sideBySide(name, trial, { ...flags, firstTick: firstTickOf(name) });
  return socketFindings(workloads);
});
