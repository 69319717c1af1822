// What `rules-page.fixture.ts` bundles for a browser. `mathHashes` runs in Node too.
import brawl, { actorsOf, arenaOf, Thing } from "../../games/brawl/rules/index.ts";
import { listedAssets } from "../../src/assets/assets.ts";
import { loadGame } from "../../src/sim/game.ts";
import * as math from "../../src/sim/math.ts";
import { Random } from "../../src/sim/random.ts";
import { Simulation } from "../../src/sim/simulation.ts";
import { StateHistory } from "../../src/sync/state-history.ts";
import { mix } from "../../src/wire/hash.ts";

let loaded;

async function begin(recording) {
  const { seed, options, log } = JSON.parse(recording);
  const read = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
  loaded ??= await loadGame(brawl, listedAssets(await (await fetch("paths")).json(), read));
  const simulation = new Simulation(loaded);
  simulation.start(seed, options);
  return { simulation, log };
}

/** The hash of Brawl's state after each tick of a recording. */
export async function replay(recording) {
  const { simulation, log } = await begin(recording);
  return log.map((records) => {
    simulation.step(records);
    return simulation.state.hash("all");
  });
}

/**
 * Goes through a recording in stretches of `ticks`, and times each twice as a rollback: restore, then step and save
 * every tick. The first time meets any carve afresh, and the second finds its polygons cached.
 */
export async function timeRollbacks(recording, ticks) {
  const { simulation, log } = await begin(recording);
  const { state, world } = simulation;
  const history = new StateHistory(brawl.schema);
  const stretches = [];
  for (let from = 0; from + ticks <= log.length; from += ticks) {
    history.save(state);
    history.dropBefore(from);
    const cuts = arenaOf(world).terrain.cutCount;
    const [firstMs, againMs] = [0, 1].map(() => {
      const startMs = performance.now();
      state.copyFrom(history.at(from));
      while (state.tick < from + ticks) {
        simulation.step(log[state.tick]);
        history.save(state);
      }
      return performance.now() - startMs;
    });
    const fighters = actorsOf(world).filter((actor) => !actor.is("out")).length;
    const scripted = [...world.query(Thing)].length;
    stretches.push({ firstMs, againMs, fighters, scripted, carves: arenaOf(world).terrain.cutCount - cuts });
  }
  return stretches;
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
