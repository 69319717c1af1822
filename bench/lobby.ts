/** How long a chat line takes to reach everyone in a crowded lobby, and what they cost the server. */
import { benchmark, runBenchmark, wholeFrom } from "./harness/benchmark.ts";
import { table } from "./harness/table.ts";
import { crowdedLobby } from "./lobby/crowded-lobby.ts";

const command = benchmark("lobby", "guests on real lobby sockets")
  .option("--users <number>", "to bring in", wholeFrom(1, 20_000), 2000)
  .option("--seconds <number>", "to idle, and lines of chat to write", wholeFrom(1, 600), 20);

await runBenchmark(command, async ({ users, seconds }: Record<"users" | "seconds", number>) => {
  const figures = await crowdedLobby(users, seconds);
  const rows = [
    ["A line reaches all, median ms", figures.medianReachMs],
    ["A line reaches all, worst ms", figures.worstReachMs],
    ["Server CPU for a line, ms", figures.lineCpuMs],
    ["Server CPU while idle, ms a second", figures.idleCpuMsPerSecond],
    ["Bytes to each for one arrival", figures.arrivalBytes],
    ["Server memory when empty, MB", figures.emptyMegabytes],
    ["Server memory when full, MB", figures.fullMegabytes],
  ];
  return { json: figures, text: [table("The lobby", ["Guests", String(users)], rows)], charts: () => ({}) };
});
