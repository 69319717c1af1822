import { performance } from "node:perf_hooks";
import type { Rooms } from "../rooms.ts";
import type { Vitals } from "./hub.ts";

const SAMPLE_MS = 500;
/** How much of the reading each new sample makes. */
const WEIGHT = 0.5;

function loadGauge(): () => number {
  let last = performance.eventLoopUtilization();
  let load = 0;
  return () => {
    const { idle, active, utilization } = performance.eventLoopUtilization(last);
    if (idle + active >= SAMPLE_MS) {
      last = performance.eventLoopUtilization();
      load += (utilization - load) * WEIGHT;
    }
    return Math.round(load * 1000) / 1000;
  };
}

function hasSpace(rooms: Rooms): boolean {
  try {
    rooms.checkSpace();
    return true;
  } catch {
    return false;
  }
}

/** Returns a reading of how this process is doing. It is `full` while `Rooms.checkSpace` throws. */
export function vitalsOf(rooms: Rooms): () => Vitals {
  const load = loadGauge();
  return () => ({
    state: rooms.isDraining ? "draining" : hasSpace(rooms) ? "ready" : "full",
    load: load(),
    rooms: rooms.count,
    clients: rooms.clientCount,
  });
}
