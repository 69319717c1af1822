// Runs alike in Node and, once bundled, in a browser.
import brawl from "../../games/brawl/rules/index.ts";
import { listedAssets } from "../../src/assets/assets.ts";
import { loadGame } from "../../src/sim/game.ts";
import * as math from "../../src/sim/math.ts";
import { Random } from "../../src/sim/random.ts";
import { Simulation } from "../../src/sim/simulation.ts";
import { mix } from "../../src/wire/hash.ts";

/** The hash of Brawl's state after each tick of a log of records. */
export async function replay({ files, seed, log }) {
  const assets = listedAssets(Object.keys(files), async (path) => new TextEncoder().encode(files[path]));
  const simulation = new Simulation(await loadGame(brawl, assets));
  simulation.start(seed);
  return log.map((records) => {
    simulation.step(records);
    return simulation.state.hash("all");
  });
}

/** For each of the engine's functions, a hash of every bit of 20,000 results. */
export function mathHashes() {
  return Object.entries(math).map(([name, compute]) => {
    const random = new Random(3);
    const results = Float64Array.from({ length: 20_000 }, () =>
      compute(random.between(0, 40), random.between(-9, 9), 5),
    );
    return [name, new Int32Array(results.buffer).reduce(mix, 0)];
  });
}
