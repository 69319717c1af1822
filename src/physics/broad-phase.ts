import type { ConvexShape } from "./shape.ts";
import { PlacedSolid } from "./solid.ts";

export class Bounds {
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;
}

/** The solids found in a region. Only the first `count` are current: shortening an array would free its storage. */
export class Nearby extends Bounds {
  readonly solids: PlacedSolid[] = [];
  count = 0;
}

/** A node of the tree, threaded so that a search needs no stack. */
class Branch extends Bounds {
  solid: PlacedSolid | undefined = undefined;
  /** Where to go when a region meets these bounds, and where when it does not. */
  within: Branch | undefined = undefined;
  after: Branch | undefined = undefined;
}

/**
 * Finds the solids near a region: fixed ones in a bounding-box tree, moving ones in a list.
 * Any two solids come in the same order whatever the region, so ties always break the same way.
 */
export class BroadPhase {
  private readonly root: Branch | undefined;
  private readonly moving: PlacedSolid[] = [];
  private movingCount = 0;

  constructor(fixed: PlacedSolid[]) {
    this.root = fixed.length > 0 ? grow(fixed, undefined) : undefined;
  }

  clearMoving(): void {
    this.movingCount = 0;
  }

  addMoving(shape: ConvexShape, x: number, y: number, tag: number, oneWay: boolean): PlacedSolid {
    const solid = (this.moving[this.movingCount] ?? new PlacedSolid(shape)).place(shape, x, y, tag, oneWay);
    this.moving[this.movingCount++] = solid;
    return solid;
  }

  /** Fills `nearby` with every solid whose bounds meet its own. */
  gather(nearby: Nearby): void {
    const { minX, minY, maxX, maxY, solids } = nearby;
    let count = 0;
    let branch = this.root;
    while (branch) {
      if (branch.minX > maxX || branch.maxX < minX || branch.minY > maxY || branch.maxY < minY) {
        branch = branch.after;
      } else {
        if (branch.solid) solids[count++] = branch.solid;
        branch = branch.within;
      }
    }
    for (let index = 0; index < this.movingCount; index++) {
      const solid = this.moving[index];
      if (solid && meets(solid, nearby)) solids[count++] = solid;
    }
    nearby.count = count;
  }
}

/** Whether the solid's bounding box reaches into the region. */
export function meets({ shape, x, y }: PlacedSolid, region: Bounds): boolean {
  return (
    x + shape.minX < region.maxX &&
    x + shape.maxX > region.minX &&
    y + shape.minY < region.maxY &&
    y + shape.maxY > region.minY
  );
}

/** Halves the solids along the longer side of their bounds. The sort is stable, so every engine builds the same tree. */
function grow(solids: PlacedSolid[], after: Branch | undefined): Branch {
  const branch = new Branch();
  branch.after = after;
  for (const { shape, x, y } of solids) {
    branch.minX = Math.min(branch.minX, x + shape.minX);
    branch.minY = Math.min(branch.minY, y + shape.minY);
    branch.maxX = Math.max(branch.maxX, x + shape.maxX);
    branch.maxY = Math.max(branch.maxY, y + shape.maxY);
  }
  if (solids.length === 1) {
    branch.solid = solids[0];
    branch.within = after;
    return branch;
  }
  const wide = branch.maxX - branch.minX >= branch.maxY - branch.minY;
  const middle = ({ shape, x, y }: PlacedSolid): number =>
    wide ? 2 * x + shape.minX + shape.maxX : 2 * y + shape.minY + shape.maxY;
  solids.sort((a, b) => middle(a) - middle(b));
  const half = solids.length >> 1;
  branch.within = grow(solids.slice(0, half), grow(solids.slice(half), after));
  return branch;
}
