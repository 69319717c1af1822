import { META } from "../sim/schema.ts";
import type { State } from "../sim/state.ts";
import type { Words } from "../wire/field.ts";

/** How much of a correction is still hidden, after a share of its time. */
export interface Easing {
  readonly ms: number;
  hidden(share: number): number;
}

/** Falls quickly at first, since rollbacks come often and the truth matters most, and comes to rest gently. */
export const AFTER_ROLLBACK: Easing = { ms: 160, hidden: (share) => (1 - share) * (1 - share) };

/** A cubic that is flat at both ends, so that neither position nor speed jumps. */
export const AFTER_EXTRAPOLATION: Easing = {
  ms: 250,
  hidden: (share) => 1 - share * share * (3 - 2 * share),
};

interface Offset {
  /** For each component that moves, what leads from its true values to those that were on screen. */
  readonly errors: Map<number, Float64Array>;
  readonly teleports: number;
  readonly sinceMs: number;
}

/** Hides corrections from the eye: what is drawn starts where it was, and eases to the truth. */
export class Smoothing {
  private readonly offsets = new Map<number, Offset>();
  private readonly easing: Easing;

  constructor(easing: Easing) {
    this.easing = easing;
  }

  /** The present was `before`, and has turned out to be `after`. */
  correct(before: State<Words>, after: State<Words>, nowMs: number): void {
    for (let slot = 0; slot < after.slotCount; slot++) {
      if (!after.isAlive(slot)) continue;
      const key = after.keyOf(slot);
      const oldSlot = before.slotWithKey(key, slot);
      const teleports = after.metaOf(slot, META.teleports);
      if (oldSlot < 0 || (oldSlot === slot && after.sameSlot(slot, before, "all"))) continue;
      const old = this.offsets.get(key);
      this.offsets.delete(key);
      if (before.metaOf(oldSlot, META.teleports) !== teleports) continue;

      const errors = new Map<number, Float64Array>();
      for (
        let index = after.nextComponent(slot, 0);
        index >= 0;
        index = after.nextComponent(slot, index + 1)
      ) {
        const motions = after.schema.components[index]?.layout.motions ?? [];
        if (motions.length === 0 || !before.has(oldSlot, index)) continue;
        const { stride, words } = before.table(index);
        const error = Float64Array.from(words.subarray(oldSlot * stride, (oldSlot + 1) * stride));
        const oldError = old?.teleports === teleports ? old.errors.get(index) : undefined;
        for (const [at, motion] of motions) {
          if (old && oldError) motion.nudge(error, at, oldError, at, this.weight(old, nowMs));
          motion.subtract(error, at, after.table(index).words, slot * stride + at);
        }
        errors.set(index, error);
      }
      if (errors.size > 0) this.offsets.set(key, { errors, teleports, sinceMs: nowMs });
    }
    this.expire(nowMs);
  }

  /** Adds what is left of each correction to a state that is about to be drawn. */
  apply(shown: State<Float64Array>, nowMs: number): void {
    this.expire(nowMs);
    for (let slot = 0; slot < shown.slotCount && this.offsets.size > 0; slot++) {
      const offset = this.offsets.get(shown.keyOf(slot));
      if (offset?.teleports !== shown.metaOf(slot, META.teleports)) continue;
      const weight = this.weight(offset, nowMs);
      for (const [index, error] of offset.errors) {
        if (!shown.has(slot, index)) continue;
        const { stride, words } = shown.table(index);
        for (const [at, motion] of shown.schema.components[index]?.layout.motions ?? []) {
          motion.nudge(words, slot * stride + at, error, at, weight);
        }
      }
    }
  }

  private weight({ sinceMs }: Offset, nowMs: number): number {
    return this.easing.hidden(Math.max(0, Math.min(1, (nowMs - sinceMs) / this.easing.ms)));
  }

  private expire(nowMs: number): void {
    for (const [key, { sinceMs }] of this.offsets)
      if (nowMs - sinceMs >= this.easing.ms) this.offsets.delete(key);
  }
}
