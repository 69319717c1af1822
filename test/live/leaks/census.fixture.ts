import { onTestFinished } from "vitest";
import { eventually, serve } from "../product.fixture.ts";

const PRELOAD = new URL("census-process.fixture.js", import.meta.url);

/**
 * The built server, until its test ends. Its `census` resolves to what it holds once its garbage is collected. With
 * HEAP_SNAPSHOTS set to a folder, each census leaves a snapshot there, for Chromium's developer tools to compare.
 */
export async function serveCounted(args = []) {
  const server = await serve(["--log-level", "warn", ...args], ["env", `NODE_OPTIONS=--import=${PRELOAD}`]);
  onTestFinished(() => server.stop("SIGKILL"));
  const printed = () => server.output.stdout.match(/(?<=^census ).*\n/gm) ?? [];
  return {
    ...server,
    async census() {
      const { length } = printed();
      server.signal("SIGUSR2");
      await eventually(() => printed().length, 120_000).toBe(length + 1);
      return JSON.parse(printed()[length]);
    },
  };
}

/** The classes that have over `most` more instances than they had, and by how many. */
export function grownClasses(before, after, most) {
  const growth = Object.entries(after.classes).map(([name, count]) => [
    name,
    count - (before.classes[name] ?? 0),
  ]);
  return Object.fromEntries(growth.filter(([, more]) => more > most));
}

export const megabytes = (bytes) => Number((bytes / 1e6).toFixed(2));

/** For `console.table`. */
export function summary({ heapBytes, bufferBytes, rssBytes, wasmBytes, listeners, timers, files }) {
  return {
    heapMB: megabytes(heapBytes),
    buffersMB: megabytes(bufferBytes),
    residentMB: megabytes(rssBytes),
    wasmMB: wasmBytes.map(megabytes).join(" + "),
    listeners,
    timers,
    files,
  };
}
