import type { Fields } from "../wire/field.ts";
import type { Moment } from "./blend.ts";
import { Collage } from "./collage.ts";
import type { LoadedGame } from "./game.ts";
import { LAG_STEP, Lag } from "./lag.ts";
import { META, slotOfSeat } from "./schema.ts";
import { State } from "./state.ts";
import { TICK_MS } from "./sync-settings.ts";
import { WorldView } from "./world-view.ts";

/**
 * Keeps the last ticks, to show rules the world as one player saw it. Each seat's lag comes in with its input records,
 * so a replay rewinds just as its match did.
 */
export class Rewind<I extends Fields, Content> {
  private readonly present: State;
  private readonly predictsOwn: boolean;
  /** By tick, modulo their number. */
  private readonly states: State[];
  private readonly collage: Collage;
  private readonly view: WorldView<I, Content>;

  constructor({ game, content }: LoadedGame<I, Content>, present: State) {
    const { schema, sync } = game;
    this.present = present;
    this.predictsOwn = sync.predict === "own";
    this.states = Array.from({ length: Math.ceil(sync.rewindMs / TICK_MS) }, () => State.empty(schema));
    this.collage = new Collage(schema);
    this.view = new WorldView(schema, this.collage.state, content);
  }

  /** Call it before each tick. */
  remember(): void {
    this.states[this.present.tick % this.states.length]?.copyFrom(this.present);
  }

  /** The result is good until the next call. */
  seenBy(seat: number): WorldView<I, Content> {
    const { present, collage } = this;
    const table = present.table(present.schema.indexOf(Lag));
    const lagTicks = (table.words[slotOfSeat(seat) * table.stride] ?? 0) * LAG_STEP;
    const past = this.momentAt(Math.max(0, present.tick - Math.min(lagTicks, this.states.length)));
    const now = this.predictsOwn ? this.momentAt(present.tick) : past;
    collage.start(past, now, (state, slot) => state.metaOf(slot, META.owner) === seat + 1);
    collage.seatRiders();
    return this.view;
  }

  private momentAt(time: number): Moment {
    const tick = Math.floor(time);
    return { base: this.stateAt(tick), other: this.stateAt(tick + 1), weight: time - tick };
  }

  private stateAt(tick: number): State {
    const state = this.states[tick % this.states.length];
    return tick < this.present.tick && state?.tick === tick ? state : this.present;
  }
}
