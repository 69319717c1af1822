import { EFFECT_TICKS } from "../sim/effect.ts";
import { META } from "../sim/schema.ts";
import type { State } from "../sim/state.ts";
import type { Words } from "../wire/field.ts";

/** A rollback that moves an effect by no more than this has not made a new one. */
const SAME_WITHIN_TICKS = 8;

interface Seen {
  readonly component: number;
  readonly owner: number;
  key: number;
  bornTick: number;
}

/** Picks out the effects that a view has not had yet, though rollbacks make them again and shift them. */
export class EffectFilter {
  private seen: Seen[] = [];

  /** The new effects in `state`, each as its component and slot. */
  take(state: State<Words>): { readonly component: number; readonly slot: number }[] {
    const present: (Seen & { readonly slot: number })[] = [];
    for (const effect of state.schema.effects) {
      const component = state.schema.indexOf(effect);
      for (let slot = 0; slot < state.slotCount; slot++) {
        if (!state.has(slot, component)) continue;
        const owner = state.metaOf(slot, META.owner);
        present.push({ component, slot, owner, key: state.keyOf(slot), bornTick: state.bornTick(slot) });
      }
    }
    // A correction can take the present back by as much as the widest prediction window.
    this.seen = this.seen.filter(({ bornTick }) => state.tick - bornTick < EFFECT_TICKS + 120);
    const same = (a: Seen, b: Seen): boolean => a.key === b.key && a.component === b.component;
    const fresh = present.filter((effect) => !this.seen.some((old) => same(old, effect)));
    if (fresh.length === 0) return fresh;

    const vanished = new Set(this.seen.filter((old) => !present.some((effect) => same(old, effect))));
    return fresh.filter((effect) => {
      const moved = [...vanished].find(
        (old) =>
          old.component === effect.component &&
          old.owner === effect.owner &&
          Math.abs(old.bornTick - effect.bornTick) <= SAME_WITHIN_TICKS &&
          state.tick - old.bornTick < EFFECT_TICKS,
      );
      if (!moved) return this.seen.push(effect) > 0;
      vanished.delete(moved);
      moved.key = effect.key;
      moved.bornTick = effect.bornTick;
      return false;
    });
  }
}
