import type { Schema } from "../sim/schema.ts";
import { State } from "../sim/state.ts";

/** States in order of tick. Those that are dropped are used again, so none may be held across a change. */
export class StateHistory {
  private readonly schema: Schema;
  private readonly states: State[] = [];
  private readonly spares: State[] = [];

  constructor(schema: Schema) {
    this.schema = schema;
  }

  get newest(): State | undefined {
    return this.states.at(-1);
  }

  at(tick: number): State | undefined {
    const state = this.atOrBefore(tick);
    return state?.tick === tick ? state : undefined;
  }

  atOrBefore(tick: number): State | undefined {
    for (let index = this.states.length - 1; index >= 0; index--) {
      const state = this.states[index];
      if (state && state.tick <= tick) return state;
    }
    return undefined;
  }

  after(tick: number): State | undefined {
    return this.states.find((state) => state.tick > tick);
  }

  /** Keeps a copy of `source` as the newest, in place of any from its tick on, and returns the copy. */
  save(source: State, tick = source.tick): State {
    const state = this.spares.pop() ?? State.empty(this.schema);
    state.copyFrom(source);
    state.tick = tick;
    while (this.newest && this.newest.tick >= tick) this.spares.push(...this.states.splice(-1));
    this.states.push(state);
    return state;
  }

  dropBefore(tick: number): void {
    while (this.states[0] && this.states[0].tick < tick) this.spares.push(...this.states.splice(0, 1));
  }
}
