import { totalmem } from "node:os";
import { performance } from "node:perf_hooks";
import { getHeapStatistics } from "node:v8";
import type { Usage } from "./load-gauge.ts";

/** A container's limit, if it is below what the machine has. */
const ALLOWED_BYTES = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

export function processUsage(): Usage {
  const { user, system } = process.cpuUsage();
  const heap = getHeapStatistics();
  return {
    atMs: performance.now(),
    activeMs: performance.eventLoopUtilization().active,
    cpuMs: (user + system) / 1000,
    memory: Math.max(heap.used_heap_size / heap.heap_size_limit, process.memoryUsage.rss() / ALLOWED_BYTES),
  };
}
