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
  /** Where the clients are dealt round several processes, which one this is. */
  readonly share?: { readonly index: number; readonly count: number };
}

export const DATAGRAM_LINK = { rttMs: 100, loss: 0.05 };

/** The trial that this process was started for. The clients are also told the server's port. */
export function givenTrial(): Trial & { readonly port: number } {
  return JSON.parse(process.argv[2] ?? "");
}

/** The numbers of the clients that this process has in each room. */
export function ownClients({ workload, share = { index: 0, count: 1 } }: Trial): number[] {
  return [...Array(workload.clients).keys()].filter((client) => client % share.count === share.index);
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

/** Compares the state of each of this process's clients with a fresh run of its room's generator. */
export function finalFaults(trial: Trial, viewers: readonly Viewer[]): string[] {
  const { workload, seed, lastTick } = trial;
  const generators = Array.from({ length: workload.rooms }, (_, room) => generatorOf(workload, seed, room));
  for (const generator of generators) while (generator.tick < lastTick) generator.step();
  return generators.flatMap((generator, room) => {
    const present = viewers.filter((each) => each.room === room);
    const missing = ownClients(trial).length - new Set(present.map(({ index }) => index)).size;
    const faults = present.flatMap(({ index, picture }) =>
      check(generator, index, picture).faults.map((fault) => `room ${room}, client ${index}: ${fault}`),
    );
    return missing > 0 ? [`room ${room}: ${missing} clients are not there`, ...faults] : faults;
  });
}
