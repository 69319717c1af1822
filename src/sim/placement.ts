import { META, ROOT_SLOT } from "./schema.ts";
import type { State } from "./state.ts";

/** The anchor of an entity that is nowhere in particular. */
export const NOWHERE = -1;

/**
 * Where each entity of a state is. One with a parent is wherever its topmost ancestor with a position is: that is
 * its anchor. The arrays are by slot, and `x` and `y` are good only for anchors.
 */
export class Placement {
  anchors = new Int32Array(0);
  x = new Float64Array(0);
  y = new Float64Array(0);

  update(state: State): void {
    const { schema, slotCount } = state;
    if (this.anchors.length < slotCount) {
      const length = slotCount + (slotCount >> 2);
      this.anchors = new Int32Array(length);
      this.x = new Float64Array(length);
      this.y = new Float64Array(length);
    }
    const { anchors } = this;
    const { words: meta, stride } = state.meta;
    const children: number[] = [];
    anchors.fill(NOWHERE);
    schema.position?.locateAll(state, this);
    for (let slot = 0; slot < slotCount; slot++) {
      if (meta[slot * stride + META.born] === 0) continue;
      const locator =
        slot > ROOT_SLOT && anchors[slot] === NOWHERE ? schema.locatorOf(state, slot) : undefined;
      if (locator) {
        anchors[slot] = slot;
        this.x[slot] = locator.x(state, slot);
        this.y[slot] = locator.y(state, slot);
      }
      if (meta[slot * stride + META.parent] !== 0) children.push(slot);
    }
    const located = children.map((slot) => {
      let anchor = NOWHERE;
      for (let above = slot; above > ROOT_SLOT; above = state.metaOf(above, META.parent) - 1)
        if (anchors[above] === above) anchor = above;
      return anchor;
    });
    for (const [index, slot] of children.entries()) anchors[slot] = located[index] ?? NOWHERE;
  }
}
