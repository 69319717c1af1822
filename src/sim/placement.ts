import { META, ROOT_SLOT } from "./schema.ts";
import type { State } from "./state.ts";

/** The anchor of an entity that is nowhere in particular. */
export const NOWHERE = -1;

/**
 * Where each entity of a state is. One with a parent is wherever its topmost ancestor with a position is: that is
 * its anchor. The arrays are by slot, and `x` and `y` are set only for anchors.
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
    for (let slot = 0; slot < slotCount; slot++) {
      let anchor = NOWHERE;
      for (let above = slot; above > ROOT_SLOT; above = state.metaOf(above, META.parent) - 1) {
        const locator = schema.locatorOf(state, above);
        if (!locator) continue;
        anchor = above;
        this.x[above] = locator.x(state, above);
        this.y[above] = locator.y(state, above);
      }
      this.anchors[slot] = anchor;
    }
  }
}
