import { setTimeout as sleep } from "node:timers/promises";

/**
 * Yields now, and then `count` more times, `everyMs` apart. A late beat does not delay the next.
 * @param {number} count
 * @param {number} everyMs
 */
export async function* beats(count, everyMs) {
  const startMs = performance.now();
  for (let beat = 0; beat <= count; beat++) {
    if (beat > 0) await sleep(Math.max(1, startMs + beat * everyMs - performance.now()));
    yield beat;
  }
}
