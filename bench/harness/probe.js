// Loaded into every measured process before its own code. It does nothing until the parent asks.
import { mkdirSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { dirname } from "node:path";
import { answer } from "./answer.js";
import { beats } from "./beats.js";

const inspector = new Session();

export const probe = {
  /** Processor time so far, of all threads, and the clock. */
  usage() {
    const { user, system } = process.cpuUsage();
    return { cpuMs: (user + system) / 1000, systemMs: system / 1000, atMs: performance.now() };
  },

  /** What is in use once the garbage is gone. `external` takes in array buffers and WebAssembly's memories. */
  async memory() {
    for (let round = 0; round < 2; round++) {
      globalThis.gc?.();
      await new Promise(setImmediate);
    }
    return process.memoryUsage();
  },

  /**
   * Resolves to `count` + 1 readings, `everyMs` apart. They wait here until the end, which disturbs the process least.
   * @param {number} count
   * @param {number} everyMs
   */
  async watch(count, everyMs) {
    const readings = [];
    for await (const _ of beats(count, everyMs))
      readings.push({ ...probe.usage(), ...process.memoryUsage() });
    return readings;
  },

  async startProfile() {
    inspector.connect();
    await inspector.post("Profiler.enable");
    await inspector.post("Profiler.start");
  },

  /** @param {string} file */
  async saveProfile(file) {
    const { profile } = await inspector.post("Profiler.stop");
    inspector.disconnect();
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(profile));
  },
};

answer(probe);
// The channel must neither keep a finished program alive nor let one outlive the benchmark.
process.channel?.unref();
process.once("disconnect", () => process.exit(1));
