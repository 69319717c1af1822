/** Runs a trial on real loopback sockets, with the server in one process and its clients in others. */
import { setTimeout as sleep } from "node:timers/promises";
import { install } from "../../scripts/prepare.js";
import { Child } from "../harness/child.ts";
import { profiled } from "../harness/profile.ts";
import { sum } from "../harness/statistics.ts";
import type { ClientAnswers, ServerAnswers, ServerTotals, Trial } from "./trial.ts";
import { TICKS_PER_SECOND } from "./workloads/dice.ts";
import { SNAPSHOTS_PER_SECOND } from "./workloads/workloads.ts";

export type Engine = "trifulca" | "colyseus";

/** Bytes, snapshots and inputs are a client's. `cpuMsPerSecond` is the server's for a second of play, less its generators'. */
export type Figures = Record<
  | "bytesPerSecond"
  | "snapshotsPerSecond"
  | "inputChangesPerSecond"
  | "cpuMsPerSecond"
  | "generatorCpuMsPerSecond"
  | "clientsCpuMsPerSecond",
  number
>;

export interface Window {
  /** The measuring starts here, and ends at the trial's `lastTick`. */
  readonly firstTick: number;
  /** Where to write profiles of the window, and what to begin their names with. */
  readonly profile?: { readonly folder: string; readonly name: string };
}

/** How long the last state may take to reach every client. */
const SETTLE_MS = 10_000;

const script = (path: string): URL => new URL(path, import.meta.url);

function secondsPlayed({ workload }: Trial, from: ServerTotals, to: ServerTotals): number {
  return (to.ticks - from.ticks) / workload.rooms / TICKS_PER_SECOND;
}

/**
 * A client that falls behind is sent less, by either engine, which would make the server's figures those of another load.
 * Where all decode a whole herd, one slow core cannot keep up with them, and the server's has time to spare.
 */
function startClients(engine: Engine, trial: Trial, port: number): Promise<Child<ClientAnswers>[]> {
  const { pasture, rooms, clients } = trial.workload;
  const count = pasture && pasture.sightMetres === undefined && rooms === 1 && clients > 1 ? 2 : 1;
  const start = (index: number) =>
    Child.start<ClientAnswers>(script(`${engine}/clients.ts`), { ...trial, port, share: { index, count } });
  return Promise.all([...Array(count).keys()].map(start));
}

async function totalsOf(clients: readonly Child<ClientAnswers>[]) {
  const each = await Promise.all(
    clients.map((child) => Promise.all([child.ask("totals"), child.ask("usage")])),
  );
  return {
    downBytes: sum(each.map(([{ downBytes }]) => downBytes)),
    snapshots: sum(each.map(([{ snapshots }]) => snapshots)),
    clientsCpuMs: sum(each.map(([, { cpuMs }]) => cpuMs)),
  };
}

async function checkFinalState(engine: Engine, clients: readonly Child<ClientAnswers>[]): Promise<void> {
  const untilMs = performance.now() + SETTLE_MS;
  let faults: string[];
  do {
    await sleep(400);
    faults = (await Promise.all(clients.map((child) => child.ask("faults")))).flat();
  } while (faults.length > 0 && performance.now() < untilMs);
  if (faults.length > 0)
    throw new Error(`The clients of ${engine} ended with ${faults.length} faults. First: ${faults[0]}`);
}

export async function overSockets(
  engine: Engine,
  trial: Trial,
  { firstTick, profile }: Window,
): Promise<Figures> {
  // Colyseus asks for Node 22, and runs on 20 in the versions that are pinned.
  if (engine === "colyseus") await install("bench/replication/colyseus", ["--loglevel=error"]);
  const server = await Child.start<ServerAnswers>(script(`${engine}/server.ts`), trial);
  const port = await server.ask("port");
  const clients = await startClients(engine, trial, port);
  const markAt = async (tick: number) => ({
    server: await server.ask("runTo", tick),
    ...(await totalsOf(clients)),
  });
  try {
    await server.ask("runTo", firstTick);
    const sides = Object.fromEntries([
      [`${profile?.name}-server`, server],
      ...clients.map((child, index) => [`${profile?.name}-clients-${index + 1}`, child]),
    ]);
    const [from, to] = await profiled(
      profile?.folder,
      sides,
      async () => [await markAt(firstTick), await markAt(trial.lastTick)] as const,
    );
    await checkFinalState(engine, clients);

    const { rooms, clients: perRoom, inputs } = trial.workload;
    const seconds = secondsPlayed(trial, from.server, to.server);
    const snapshots = to.snapshots - from.snapshots;
    const inputChanges = to.server.inputChanges - from.server.inputChanges;
    const generatorMs = await server.ask("generatorMs", from.server.ticks, to.server.ticks);
    if (snapshots === 0)
      throw new Error(`The clients of ${engine} got no snapshot while they were measured.`);
    if (inputs && inputChanges === 0) throw new Error(`No input reached the rules in ${engine}.`);
    return {
      bytesPerSecond: ((to.downBytes - from.downBytes) / snapshots) * SNAPSHOTS_PER_SECOND,
      snapshotsPerSecond: snapshots / (rooms * perRoom) / seconds,
      inputChangesPerSecond: inputChanges / (rooms * perRoom) / seconds,
      cpuMsPerSecond: (to.server.cpuMs - from.server.cpuMs - generatorMs) / seconds,
      generatorCpuMsPerSecond: generatorMs / seconds,
      clientsCpuMsPerSecond: (to.clientsCpuMs - from.clientsCpuMs) / seconds,
    };
  } finally {
    await Promise.all(clients.map((child) => child.stop()));
    await server.stop();
  }
}
