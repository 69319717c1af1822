import { CLEARANCE, type Schema } from "../sim/schema.ts";
import type { State } from "../sim/state.ts";

const UNCHANGED = CLEARANCE.owner + 1;

/** When each slot last changed, as far as each clearance can tell: a secret's change must not show as a delta. */
export class ChangeLog {
  /** By clearance and then by slot, the tick plus one. */
  private ticks: Int32Array[];
  /** For each slot, the least clearance that shows a change in the state being compared. */
  private least = new Uint8Array(0);
  private readonly schema: Schema;

  constructor(schema: Schema) {
    this.schema = schema;
    this.ticks = Object.values(CLEARANCE).map(() => new Int32Array(0));
  }

  /** The last noted tick at which a slot changed for that clearance, or −1. */
  changedAt(clearance: number, slot: number): number {
    return (this.ticks[clearance]?.[slot] ?? 0) - 1;
  }

  /** Notes how `state` differs from the one noted before. It goes table by table, which is how they lie in memory. */
  note(state: State, before: State): void {
    const { schema } = this;
    const { slotCount } = state;
    if (this.least.length < slotCount) this.grow(slotCount + (slotCount >> 2));
    const { least } = this;
    least.fill(UNCHANGED);
    this.compareMeta(state, before);
    for (let index = 0; index < schema.components.length; index++)
      if (schema.replicated[index]) this.compareRows(state, before, index);

    const stamp = state.tick + 1;
    for (let clearance = schema.filtered ? 0 : CLEARANCE.owner; clearance < UNCHANGED; clearance++) {
      const ticks = this.ticks[clearance];
      for (let slot = 0; ticks && slot < slotCount; slot++)
        if ((least[slot] ?? UNCHANGED) <= clearance) ticks[slot] = stamp;
    }
  }

  private compareMeta(state: State, before: State): void {
    const { words, stride } = state.meta;
    const earlier = before.meta.words;
    const [end, common] = [state.slotCount * stride, earlier.length];
    for (let at = 0; at < end; at++) {
      if (words[at] === (at < common ? earlier[at] : 0)) continue;
      const slot = Math.floor(at / stride);
      let clearance: number = CLEARANCE.roster;
      while (clearance < CLEARANCE.owner && state.sameMeta(slot, before, clearance)) clearance++;
      this.least[slot] = clearance;
      at = (slot + 1) * stride - 1;
    }
  }

  private compareRows(state: State, before: State, component: number): void {
    const { least } = this;
    const { words, stride } = state.table(component);
    if (stride === 0) return;
    const earlier = before.table(component).words;
    const { words: meta, stride: metaStride } = state.meta;
    const [maskAt, bit] = [this.schema.maskWordOf(component), this.schema.maskBitOf(component)];
    const clearance = this.schema.clearances[component] ?? 0;
    // An entity past the end of the earlier table has only now got the component, which its meta words show.
    const rows = Math.min(state.slotCount, words.length / stride, earlier.length / stride) | 0;
    for (let slot = 0; slot < rows; slot++) {
      if (((meta[slot * metaStride + maskAt] ?? 0) & bit) === 0) continue;
      let at = slot * stride;
      const end = at + stride;
      while (at < end && words[at] === earlier[at]) at++;
      if (at < end && clearance < (least[slot] ?? 0)) least[slot] = clearance;
    }
  }

  private grow(length: number): void {
    this.least = new Uint8Array(length);
    this.ticks = this.ticks.map((ticks) => {
      const grown = new Int32Array(length);
      grown.set(ticks);
      return grown;
    });
  }
}
