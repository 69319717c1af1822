/** Counts Trifulca's bytes for one room of a trial in virtual time. The same trial always gives the same figures. */
import { testMatch } from "trifulca/testing";
import { sum } from "../harness/statistics.ts";
import { check } from "./check.ts";
import { workloadGame } from "./games/game.ts";
import { DATAGRAM_LINK, finalFaults, type Trial } from "./trial.ts";
import { TICKS_PER_SECOND } from "./workloads/dice.ts";
import { generatorOf, heldAt, SNAPSHOTS_PER_SECOND } from "./workloads/workloads.ts";

/** All are a client's. `currentShare` is how much of what the first one holds is as new as its newest snapshot. */
export type VirtualFigures = Record<
  "bytesPerSecond" | "upBytesPerSecond" | "snapshotsPerSecond" | "currentShare",
  number
>;

const SETTLE_TICKS = 10 * TICKS_PER_SECOND;
const LOOK_EVERY_TICKS = 30;

export function inVirtualTime(whole: Trial, firstTick: number): VirtualFigures {
  const trial = { ...whole, workload: { ...whole.workload, rooms: 1 } };
  const { workload, seed, lastTick } = trial;
  const { rules, generators, picture } = workloadGame(trial);
  const link = trial.datagrams ? DATAGRAM_LINK : { reliable: true };
  const match = testMatch(rules, { players: workload.clients, link, seed });
  const generator = generators.of(0);
  const total = (key: "downBytes" | "upBytes" | "snapshots" | "desyncs"): number =>
    sum(match.clients.map(({ stats }) => stats[key]));

  // Bytes can be saved by leaving entities for later, so they mean little without this.
  const follower = generatorOf(workload, seed, 0);
  const looked = { checked: 0, stale: 0 };
  function lookAtFirstClient(): void {
    const world = match.clients[0]?.world ?? match.world;
    while (follower.tick < generator.tick - (match.world.tick - world.tick)) follower.step();
    const { checked, faults } = check(follower, 0, picture(world));
    looked.checked += checked;
    looked.stale += faults.length;
  }

  function runTo(tick: number): Record<"down" | "up" | "snapshots", number> {
    while (generator.tick < tick) {
      if (workload.inputs) for (const client of match.clients) client.hold(heldAt(generator.tick));
      match.run();
      if (generator.tick > firstTick && (lastTick - generator.tick) % LOOK_EVERY_TICKS === 0)
        lookAtFirstClient();
    }
    return { down: total("downBytes"), up: total("upBytes"), snapshots: total("snapshots") };
  }
  generators.start();
  const [from, to] = [runTo(firstTick), runTo(lastTick)];

  let faults: string[];
  let waitedTicks = 0;
  do {
    match.run(LOOK_EVERY_TICKS);
    waitedTicks += LOOK_EVERY_TICKS;
    faults = finalFaults(
      trial,
      match.clients.map(({ world }, index) => ({ room: 0, index, picture: picture(world) })),
    );
  } while (faults.length > 0 && waitedTicks < SETTLE_TICKS);
  if (faults.length > 0)
    throw new Error(`The clients ended with ${faults.length} faults. First: ${faults[0]}`);
  if (total("desyncs") > 0) throw new Error(`${total("desyncs")} snapshots did not match the host's hash.`);

  const clientSeconds = (workload.clients * (lastTick - firstTick)) / TICKS_PER_SECOND;
  const snapshots = to.snapshots - from.snapshots;
  return {
    bytesPerSecond: ((to.down - from.down) / snapshots) * SNAPSHOTS_PER_SECOND,
    upBytesPerSecond: (to.up - from.up) / clientSeconds,
    snapshotsPerSecond: snapshots / clientSeconds,
    currentShare: 1 - looked.stale / looked.checked,
  };
}
