import { firstDifference } from "../../sim/difference.ts";
import type { LoadedGame } from "../../sim/game.ts";
import { Simulation } from "../../sim/simulation.ts";
import type { State } from "../../sim/state.ts";
import type { Fields } from "../../wire/field.ts";
import { checkRunnable } from "../prediction.ts";
import type { Batch } from "./batch.ts";

/** Runs the ticks that the host has run, and notices when it comes to another state than the host did. */
export class Follower<I extends Fields = Fields, Content = unknown> {
  readonly simulation: Simulation<I, Content>;
  /** The first tick whose hash was not the host's, until a full state repairs it. */
  private differsSinceTick: number | undefined;

  constructor(loaded: LoadedGame<I, Content>) {
    this.simulation = new Simulation(loaded);
  }

  /**
   * Runs a batch, calling `onTick` after each tick, and returns false for the first whose hash differs.
   * It goes on from the wrong state, so that the one that repairs it can be compared field by field.
   */
  run({ steps, hash }: Batch, onTick: (state: State) => void): boolean {
    const { simulation } = this;
    const { state, game } = simulation;
    for (const { tick, records } of steps) {
      while (!game.sync.turns && state.tick < tick - 1) {
        simulation.step([]);
        onTick(state);
      }
      simulation.step(records, tick);
      onTick(state);
    }
    if (hash === undefined || this.differsSinceTick !== undefined || hash === state.hash("shared"))
      return true;
    this.differsSinceTick = state.tick;
    return false;
  }

  /** Takes the host's state. If that is a repair, it returns what was wrong. */
  restore(truth: State): string | undefined {
    const { state } = this.simulation;
    const since = this.differsSinceTick;
    checkRunnable(truth);
    const difference = since !== undefined && firstDifference(truth, state, "shared");
    state.copyFrom(truth);
    this.differsSinceTick = undefined;
    if (since === undefined) return undefined;
    if (!difference)
      return `Its hash differed at tick ${since}, but by tick ${truth.tick} its state did not.`;
    const { entity, field, actual, expected } = difference;
    const [own, hosts] = [actual, expected].map((value) => JSON.stringify(value));
    return `Its hash differed at tick ${since}. At tick ${truth.tick}, entity ${entity} had ${field} = ${own}, and the host's had ${hosts}.`;
  }
}
