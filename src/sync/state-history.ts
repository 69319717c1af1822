import type { Schema } from "../sim/schema.ts";
import { State } from "../sim/state.ts";

/** States in order of tick. Those that are dropped are used again, so none may be held across a change. */
export class StateHistory {
  private readonly schema: Schema;
  private readonly states: State[] = [];
  private readonly spares: State[] = [];
  private readonly mostSpares: number;

  /** With `mostSpares`, memory is given back when the history has become shorter. */
  constructor(schema: Schema, mostSpares = Number.POSITIVE_INFINITY) {
    this.mostSpares = mostSpares;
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
  save(source: State): State {
    const state = this.spare();
    state.copyFrom(source);
    return this.keep(state);
  }

  /** A state to fill and `keep`: one that was dropped, or else an empty one. */
  spare(): State {
    return this.spares.pop() ?? State.empty(this.schema);
  }

  /** Like `save`, for a state that is the history's from now on. */
  keep(state: State): State {
    while (this.newest && this.newest.tick >= state.tick) this.recycle(this.states.pop());
    this.states.push(state);
    return state;
  }

  dropBefore(tick: number): void {
    while (this.states[0] && this.states[0].tick < tick) this.recycle(this.states.shift());
  }

  private recycle(state: State | undefined): void {
    if (state && this.spares.length < this.mostSpares) this.spares.push(state);
  }
}
