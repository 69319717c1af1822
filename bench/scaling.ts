/** Whether ten times the entities, rooms or lobby users cost more than ten times as much. */
import { Option } from "commander";
import { benchmark, progress, runBenchmark, wholeFrom } from "./harness/benchmark.ts";
import { barChart } from "./harness/charts/bar-chart.ts";
import { figure, table } from "./harness/table.ts";
import { crowdedLobby } from "./lobby/crowded-lobby.ts";
import { overSockets } from "./replication/over-sockets.ts";
import { TICKS_PER_SECOND } from "./replication/workloads/dice.ts";
import { WORKLOADS, type Workload } from "./replication/workloads/workloads.ts";

interface Flags extends Record<"seconds" | "warmUp", number> {
  readonly only?: string;
}

interface Axis {
  readonly title: string;
  /** The smaller of the two sizes. */
  readonly size: number;
  /** Each cost by its name, with how many times the work behind it grows. */
  measure(size: number, flags: Flags): Promise<Record<string, readonly [cost: number, growth: number]>>;
}

const TIMES = 10;

/** `bytesGrowth` is how many times more a client must be told. */
async function replicated(
  workload: Workload,
  { seconds, warmUp }: Flags,
  bytesGrowth: number,
): ReturnType<Axis["measure"]> {
  const window = { firstTick: warmUp * TICKS_PER_SECOND };
  const trial = { workload, seed: 1, lastTick: (warmUp + seconds) * TICKS_PER_SECOND };
  const { cpuMsPerSecond, bytesPerSecond } = await overSockets("trifulca", trial, window);
  return {
    "server CPU, ms/s": [cpuMsPerSecond, TIMES],
    "B/s to a client": [bytesPerSecond, bytesGrowth],
  };
}

/** As dense as the `world` workload, whatever the count. */
function pastureOf(count: number, sightMetres?: number): Workload["pasture"] {
  const { pasture } = WORKLOADS.world;
  return { count, metres: Math.round(pasture.metres * Math.sqrt(count / pasture.count)), sightMetres };
}

const AXES: Readonly<Record<string, Axis>> = {
  entities: {
    title: "Entities, all seen by 8 clients",
    size: 1000,
    measure: (count, flags) =>
      replicated({ ...WORKLOADS.crowd, clients: 8, pasture: pastureOf(count) }, flags, TIMES),
  },
  filtered: {
    title: "Entities, of which 64 clients see 64 m",
    size: 5000,
    measure: (count, flags) =>
      replicated({ ...WORKLOADS.world, clients: 64, pasture: pastureOf(count, 64) }, flags, 1),
  },
  rooms: {
    title: "Rooms of 4 clients",
    size: 10,
    measure: (rooms, flags) => replicated({ ...WORKLOADS.rooms, rooms }, flags, 1),
  },
  lobby: {
    title: "Lobby users",
    size: 200,
    async measure(users, { seconds }) {
      const { lineCpuMs, guestsHeapMegabytes, arrivalBytes } = await crowdedLobby(users, seconds);
      return {
        "CPU for a chat line, ms": [lineCpuMs, TIMES],
        "heap, MB": [guestsHeapMegabytes, TIMES],
        "bytes to each for an arrival": [arrivalBytes, 1],
      };
    },
  },
};

const command = benchmark("scaling", "cost at one and at ten times the entities, rooms and lobby users")
  .addOption(new Option("--only <name>", "run only this one").choices(Object.keys(AXES)))
  .option("--seconds <number>", "to measure at each size", wholeFrom(1, 600), 5)
  .option("--warm-up <seconds>", "of play before that", wholeFrom(1, 60), 4);

await runBenchmark(command, async (flags: Flags) => {
  const rows = [];
  for (const [axis, { title, size, measure }] of Object.entries(AXES)) {
    if (axis !== (flags.only ?? axis)) continue;
    progress(title);
    const [small, large] = [await measure(size, flags), await measure(TIMES * size, flags)];
    for (const [cost, [atOne, workGrowth]] of Object.entries(small)) {
      const atTen = large[cost]?.[0] ?? Number.NaN;
      rows.push({ axis, title, size, cost, atOne, atTen, costGrowth: atTen / atOne, workGrowth });
    }
  }
  const times = (value: number) => ({ value, note: `× ${figure(value)}` });
  const groups = rows.map(({ title, cost, costGrowth, workGrowth }) => ({
    name: `${title}: ${cost}`,
    bars: [costGrowth, workGrowth].map(times),
  }));
  const title = "At ten times the size";
  return {
    json: { costs: rows },
    text: [
      table(
        title,
        ["What grows", "From", "Cost", "At 1 ×", "At 10 ×", "The cost grew", "The work grew"],
        rows.map(({ axis: _, ...cells }) => Object.values(cells)),
      ),
    ],
    charts: () => ({ scaling: barChart({ title, unit: "times as much", series: ["Cost", "Work"], groups }) }),
  };
});
