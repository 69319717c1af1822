// Public maps and models, which are not part of the project. Tests that use them skip without ../shared/samples.
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const SAMPLES = fileURLToPath(new URL("../../shared/samples/", import.meta.url));
export const hasSamples = existsSync(`${SAMPLES}expected.json`);

/** The files of one kind, each with the facts that are known of it. */
export function samplesOf(kind) {
  const all = hasSamples ? JSON.parse(readFileSync(`${SAMPLES}expected.json`, "utf8")) : [];
  return all.filter((sample) => sample.kind === kind);
}
