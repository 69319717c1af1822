import { META } from "../sim/schema.ts";
import type { State } from "../sim/state.ts";

/** A moment between two states: `base`, moved `weight` of the way to `other`. A negative weight extrapolates. */
export interface Moment {
  readonly base: State;
  readonly other: State | undefined;
  readonly weight: number;
}

/** Fills `out` with a moment. Only smooth fields move, and not those of an entity that is new or teleported. */
export function blendStates(out: State<Float64Array>, { base, other, weight }: Moment): void {
  out.copyFrom(base);
  if (!other || weight === 0) return;
  for (let slot = 0; slot < base.slotCount; slot++) {
    if (base.keyOf(slot) !== other.keyOf(slot)) continue;
    if (base.metaOf(slot, META.teleports) !== other.metaOf(slot, META.teleports)) continue;
    for (let index = base.nextComponent(slot, 0); index >= 0; index = base.nextComponent(slot, index + 1)) {
      if (!other.has(slot, index)) continue;
      const { stride, words } = out.table(index);
      for (const [offset, motion] of base.schema.components[index]?.layout.motions ?? []) {
        const at = slot * stride + offset;
        motion.blend(words, at, other.table(index).words, at, weight);
      }
    }
  }
}
