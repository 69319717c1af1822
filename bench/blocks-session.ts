/** Blocks in real browsers, alone and in pairs, on loopback and on a 10 Mbit/s link. It needs root, iproute2 and nftables. */
import { Option } from "commander";
import { NO_NETWORKS } from "../test/live/network.fixture.ts";
import { sessionFindings } from "./blocks-session/findings.ts";
import { VIEWPORT } from "./blocks-session/player.ts";
import { type Case, type Recording, runSession, SAMPLE_MS, type Settings } from "./blocks-session/session.ts";
import { benchmark, numberFrom, progress, runBenchmark, wholeFrom } from "./harness/benchmark.ts";

interface Flags extends Settings, Record<"runs" | "atOnce", number> {
  readonly players?: string;
}

const CASES: readonly Case[] = [
  { link: "loopback", players: 1 },
  { link: "loopback", players: 2 },
  { link: "10 Mbit/s", players: 1 },
  { link: "10 Mbit/s", players: 2 },
];

/** Runs sessions side by side, starting their clocks together. Each is cleaned up even if another fails. */
async function sideBySide(cases: readonly Case[], settings: Settings): Promise<Recording[]> {
  const arrivals: (() => void)[] = [];
  const allIn = Promise.all(cases.map(() => new Promise<void>((resolve) => arrivals.push(resolve))));
  const sessions = cases.map((each, index) => {
    const arrive = async (): Promise<void> => {
      arrivals[index]?.();
      await allIn;
    };
    return runSession(each, settings, arrive).finally(arrivals[index]);
  });
  await Promise.allSettled(sessions);
  return Promise.all(sessions);
}

const command = benchmark("blocks-session", "CPU, memory and packets through a session of Blocks in Chromium")
  .option("--seconds <number>", "to sample in each run", numberFrom(1, 3600), 180)
  .option("--warm-up <seconds>", "of play before that", numberFrom(1, 600), 10)
  .option("--runs <number>", "of which the mean is taken", wholeFrom(1, 99), 3)
  .option("--frames <number>", "the most that a page draws a second", wholeFrom(1, 60), 15)
  .option("--at-once <number>", "cases to run side by side", wholeFrom(1, CASES.length), CASES.length)
  .addOption(new Option("--players <number>", "run only the cases with this many").choices(["1", "2"]))
  .option("--level <name>", "to play (default: the game's first)")
  .option("--seed <number>", "of the first run's key presses", wholeFrom(0, 0xffffff), 1);

await runBenchmark(command, async (flags: Flags) => {
  if (NO_NETWORKS) throw new Error("This benchmark needs root, iproute2 and nftables.");
  const cases = CASES.filter(({ players }) => players === Number(flags.players ?? players));
  const recorded = new Map<Case, Recording[]>(cases.map((each) => [each, []]));
  for (let run = 0; run < flags.runs; run++) {
    for (let first = 0; first < cases.length; first += flags.atOnce) {
      const batch = cases.slice(first, first + flags.atOnce);
      progress(
        `Run ${run + 1} of ${flags.runs}: ${batch.map(({ players, link }) => `${players} on ${link}`).join(", ")}`,
      );
      const recordings = await sideBySide(batch, { ...flags, seed: flags.seed + run });
      for (const each of batch) recorded.get(each)?.push(...recordings.splice(0, 1));
    }
  }
  const method = [
    `The mean of ${flags.runs} × ${flags.seconds} s, sampled every ${SAMPLE_MS} ms.`,
    `Cases ran ${Math.min(flags.atOnce, cases.length)} at a time, each with a server and a network namespace of its own.`,
    `Each player has a Chromium with no GPU, which draws ${VIEWPORT.width} × ${VIEWPORT.height} in basic quality at most ${flags.frames} times a second.`,
    "CPU is processor time, a browser's summed over its processes. Packets are all that crossed the link, TCP's acknowledgements included.",
  ];
  return sessionFindings(recorded, method.join(" "));
});
