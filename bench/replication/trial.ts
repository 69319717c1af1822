/** One run of one workload, as the benchmark and its two processes all understand it. */
import { check, type Picture } from "./check.ts";
import { generatorOf, type Workload } from "./workloads/workloads.ts";

export interface Trial {
  readonly workload: Workload;
  readonly seed: number;
  /** The generators stop here, so that the clients' last state can be checked. */
  readonly lastTick: number;
  /** How Colyseus's schema is written. */
  readonly style?: "typed" | "packed";
  /** Whether Trifulca's clients play over `DATAGRAM_LINK`, and not WebSocket. */
  readonly datagrams?: boolean;
}

export const DATAGRAM_LINK = { rttMs: 100, loss: 0.05 };

/** The trial that this process was started for. The clients are also told the server's port. */
export function givenTrial(): Trial & { readonly port: number } {
  return JSON.parse(process.argv[2] ?? "");
}

export type ServerAnswers = {
  port(): number;
  /** Starts the generators if need be, and resolves once the first room's is at `tick`. */
  runTo(tick: number): Promise<ServerTotals>;
  /** What the generators cost between two readings of `ticks`. */
  generatorMs(from: number, to: number): number;
};

/** Summed over rooms. */
export type ServerTotals = Record<"cpuMs" | "ticks" | "inputChanges", number>;
/** Summed over clients. */
export type ClientTotals = Record<"downBytes" | "snapshots", number>;

export type ClientAnswers = {
  totals(): ClientTotals;
  /** What is wrong with the clients, if the generators have stopped. */
  faults(): string[];
};

export interface Viewer {
  readonly room: number;
  /** In its room. */
  readonly index: number;
  readonly picture: Picture;
}

/** Compares each client's state with a fresh run of its room's generator. */
export function finalFaults({ workload, seed, lastTick }: Trial, viewers: readonly Viewer[]): string[] {
  const generators = Array.from({ length: workload.rooms }, (_, room) => generatorOf(workload, seed, room));
  for (const generator of generators) while (generator.tick < lastTick) generator.step();
  return generators.flatMap((generator, room) =>
    Array.from({ length: workload.clients }, (_, index) => {
      const viewer = viewers.find((each) => each.room === room && each.index === index);
      const faults = viewer ? check(generator, index, viewer.picture).faults : ["it is not there"];
      return faults.map((fault) => `room ${room}, client ${index}: ${fault}`);
    }).flat(),
  );
}
