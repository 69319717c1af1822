import type { Words } from "../wire/field.ts";
import { blendSlot, blendStates, glidesTo, type Moment } from "./blend.ts";
import { slotOf } from "./entity.ts";
import type { Locator } from "./locator.ts";
import { Predicted, Riding } from "./marks.ts";
import { META, type Schema } from "./schema.ts";
import { State } from "./state.ts";

/** Riders who stand on each other in a ring have no place that is right, and a tower this high needs none. */
const TALLEST_STACK = 32;

/** How far an entity was moved to stay on its carrier. `stack` changes when it, or anything beneath it, steps on or off. */
export interface Lift {
  readonly x: number;
  readonly y: number;
  readonly stack: number;
}

export const NO_LIFT: Lift = { x: 0, y: 0, stack: 0 };

/** Says whether the entity in a slot is the viewer's own. */
export type Ownership = (state: State<Words>, slot: number) => boolean;

interface Cutting {
  readonly moment: Moment;
  readonly slot: number;
}

/**
 * One picture of a world, with each entity taken from a moment of its own: what a player who predicts only their own
 * entities is shown. Call `start`, then `paste` and `cut`, and last `seatRiders`.
 */
export class Collage {
  readonly state: State<Float64Array>;
  /** By key, for each entity that `seatRiders` found on a carrier. */
  lifts = new Map<number, Lift>();
  private readonly slots = new Map<number, number>();
  /** By slot, for the entities that are not from `past`. */
  private readonly cuttings = new Map<number, Cutting>();
  private past: Moment | undefined;

  constructor(schema: Schema) {
    this.state = State.fractional(schema);
  }

  /** Takes from `present` the viewer's own entities and those that are `Predicted`, and all else from `past`. */
  start(past: Moment, present: Moment, isOwn: Ownership): void {
    const { state, slots } = this;
    const predicted = state.schema.find(Predicted);
    const isPresent = (from: State, slot: number): boolean =>
      from.isAlive(slot) && (isOwn(from, slot) || (predicted >= 0 && from.has(slot, predicted)));
    this.past = past;
    this.cuttings.clear();
    slots.clear();
    blendStates(state, past);
    state.tick = present.base.tick;
    for (let slot = 0; slot < state.slotCount; slot++)
      if (state.isAlive(slot)) slots.set(state.keyOf(slot), slot);
    for (let slot = 0; slot < past.base.slotCount; slot++) {
      const key = past.base.keyOf(slot);
      if (isPresent(past.base, slot) && present.base.slotWithKey(key, slot) < 0) this.cut(key);
    }
    for (let slot = 0; slot < present.base.slotCount; slot++)
      if (isPresent(present.base, slot)) this.paste(present, slot);
  }

  /** Shows one entity as it is at a moment, in place of any other picture of it. */
  paste(moment: Moment, slot: number): void {
    const { state } = this;
    const key = moment.base.keyOf(slot);
    // A player's entity must be in its seat's slot. Any other moves aside for what the past has there.
    const isSeat = slot <= state.schema.seatCount;
    const outSlot = this.slots.get(key) ?? (state.isAlive(slot) && !isSeat ? state.slotCount : slot);
    this.slots.delete(state.keyOf(outSlot));
    state.copySlot(outSlot, moment.base, slot);
    blendSlot(state, outSlot, moment, slot);
    this.slots.set(key, outSlot);
    this.cuttings.set(outSlot, { moment, slot });
  }

  cut(key: number): void {
    const slot = this.slots.get(key);
    if (slot === undefined) return;
    this.state.clearSlot(slot);
    this.slots.delete(key);
    this.cuttings.delete(slot);
  }

  /** The slot that shows an entity, if any does. */
  slotOf(key: number): number | undefined {
    return this.slots.get(key);
  }

  /** The moment that the entity in a slot was taken from. */
  momentOf(slot: number): Moment | undefined {
    return this.cuttings.get(slot)?.moment ?? this.past;
  }

  /** Moves each rider by as much as its carrier is drawn away from where it was in the rider's own moment. */
  seatRiders(): void {
    const { state } = this;
    const { position } = state.schema;
    const riding = state.schema.find(Riding);
    this.lifts = new Map();
    if (riding < 0 || !position) return;
    for (let slot = 0; slot < state.slotCount; slot++)
      if (state.has(slot, riding)) this.seat(slot, riding, position, 0);
  }

  private seat(outSlot: number, riding: number, position: Locator, height: number): Lift {
    const { state } = this;
    const key = state.keyOf(outSlot);
    const moment = this.momentOf(outSlot);
    const known = this.lifts.get(key);
    if (known || !moment || height > TALLEST_STACK) return known ?? NO_LIFT;
    if (!state.has(outSlot, riding) || !state.has(outSlot, position.component)) return NO_LIFT;
    const { base } = moment;
    const table = base.table(riding);
    const { carrier } = Riding.layout.read(
      table,
      (this.cuttings.get(outSlot)?.slot ?? outSlot) * table.stride,
    );
    const slot = slotOf(carrier);
    const isThere = carrier !== 0 && base.entityIn(slot) === carrier && base.has(slot, position.component);
    const shown = isThere ? this.slots.get(base.keyOf(slot)) : undefined;
    if (shown === undefined || !state.has(shown, position.component)) return NO_LIFT;
    // A carrier that has since jumped elsewhere did not take its rider along.
    if (state.metaOf(shown, META.teleports) !== base.metaOf(slot, META.teleports)) return NO_LIFT;

    this.lifts.set(key, NO_LIFT);
    const beneath = this.seat(shown, riding, position, height + 1);
    const otherSlot = glidesTo(moment, slot);
    const then = (axis: "x" | "y"): number => {
      const from = position[axis](base, slot);
      return moment.other && otherSlot >= 0
        ? from + (position[axis](moment.other, otherSlot) - from) * moment.weight
        : from;
    };
    const lift = {
      x: position.x(state, shown) - then("x"),
      y: position.y(state, shown) - then("y"),
      stack: (beneath.stack * 31 + (base.keyOf(slot) % 0x7fffffff)) % 0x7fffffff,
    };
    position.shift(state, outSlot, lift.x, lift.y);
    this.lifts.set(key, lift);
    return lift;
  }
}
