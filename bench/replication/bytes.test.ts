// Byte counts in virtual time are exact, so these bounds sit just above them. Lower them whenever the engine improves.
import { expect, test } from "vitest";
import { inVirtualTime } from "./in-virtual-time.ts";
import { WORKLOADS } from "./workloads/workloads.ts";

const MOST_BYTES_PER_SECOND = {
  brawl: { reliable: 295, datagrams: 590, up: 10 },
  crowd: { reliable: 7550, datagrams: 11_300, up: 10 },
  world: { reliable: 365, datagrams: 710, up: 10 },
  rooms: { reliable: 305, datagrams: 550, up: 30 },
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
