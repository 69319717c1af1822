import { META } from "./schema.ts";
import type { State } from "./state.ts";

/** A moment between two states: `base`, moved `weight` of the way to `other`. A negative weight extrapolates. */
export interface Moment {
  readonly base: State;
  readonly other: State | undefined;
  readonly weight: number;
}

/** The tick of a moment, with its fraction. */
export function timeOf({ base, other, weight }: Moment): number {
  return base.tick + (other ? (other.tick - base.tick) * weight : 0);
}

/** Where `other` has the entity that `base` has in `slot`, or −1 if it does not glide there: it is gone, or teleports. */
export function glidesTo({ base, other, weight }: Moment, slot: number): number {
  if (!other || weight === 0 || !base.isAlive(slot)) return -1;
  const key = base.keyOf(slot);
  // An entity's slot changes as the viewer crosses a border, and as a spawn that they predicted is confirmed.
  const searches = (base.schema.zoned || base.schema.filtered) && key !== other.keyOf(slot);
  const otherSlot = searches ? other.slotWithKey(key, slot) : slot;
  if (otherSlot < 0 || other.keyOf(otherSlot) !== key) return -1;
  return base.metaOf(slot, META.teleports) === other.metaOf(otherSlot, META.teleports) ? otherSlot : -1;
}

/** Moves the smooth fields of an entity that was copied from the moment's `base` into `outSlot`. */
export function blendSlot(out: State<Float64Array>, outSlot: number, moment: Moment, slot: number): void {
  const { base, other, weight } = moment;
  const otherSlot = glidesTo(moment, slot);
  if (!other || otherSlot < 0) return;
  for (let index = base.nextComponent(slot, 0); index >= 0; index = base.nextComponent(slot, index + 1)) {
    if (!other.has(otherSlot, index)) continue;
    const { stride, words } = out.table(index);
    for (const [offset, motion] of base.schema.components[index]?.layout.motions ?? []) {
      motion.blend(
        words,
        outSlot * stride + offset,
        other.table(index).words,
        otherSlot * stride + offset,
        weight,
      );
    }
  }
}

/** Fills `out` with a moment. Only smooth fields move, and not those of an entity that is new or teleported. */
export function blendStates(out: State<Float64Array>, moment: Moment): void {
  out.copyFrom(moment.base);
  for (let slot = 0; slot < moment.base.slotCount; slot++) blendSlot(out, slot, moment, slot);
}
