// Byte counts in virtual time are exact, so these bounds sit just above them. Lower them whenever the engine improves.
import { expect, test } from "vitest";
import { inVirtualTime } from "./in-virtual-time.ts";
import { WORKLOADS } from "./workloads/workloads.ts";

const MOST_BYTES_PER_SECOND = {
  brawl: { reliable: 530, datagrams: 880, up: 52 },
  crowd: { reliable: 18800, datagrams: 22000, up: 52 },
  world: { reliable: 800, datagrams: 1200, up: 52 },
  rooms: { reliable: 530, datagrams: 880, up: 60 },
};
const WARM_UP_TICKS = 180;

test.for(Object.entries(MOST_BYTES_PER_SECOND))("%s stays within its bytes", ([name, most]) => {
  const workload = { ...WORKLOADS[name], clients: WORKLOADS[name].pasture ? 2 : 4 };
  const trial = { workload, seed: 1, lastTick: WARM_UP_TICKS + (workload.pasture ? 180 : 600) };
  const reliable = inVirtualTime(trial, WARM_UP_TICKS);
  const datagrams = inVirtualTime({ ...trial, datagrams: true }, WARM_UP_TICKS);
  expect(reliable).toMatchObject({ snapshotsPerSecond: 20, currentShare: 1 });
  expect.soft(reliable.bytesPerSecond, "down, reliable").toBeLessThanOrEqual(most.reliable);
  expect.soft(reliable.upBytesPerSecond, "up, reliable").toBeLessThanOrEqual(most.up);
  expect.soft(datagrams.bytesPerSecond, "down, datagrams").toBeLessThanOrEqual(most.datagrams);
  expect.soft(datagrams.bytesPerSecond / reliable.bytesPerSecond).toBeLessThanOrEqual(2.2);
});
