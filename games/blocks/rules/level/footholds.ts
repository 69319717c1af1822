import { boxShape, Mover, type Solids } from "trifulca";
import { HEIGHT, WIDTHS } from "../choices.ts";
import type { Bounds, Box, Point, Wall } from "./level.ts";

const WIDEST = boxShape(WIDTHS.wide, HEIGHT);
const SPACING = 1.5;
/** How far from a spawn point that is inside a wall a free place is looked for. */
const SEARCH_REACH = 6;
const MOST_TRIED = 20_000;
const WALLS_ONLY = { dropThrough: true };
const mover = new Mover();

/** Finds places where a block of any build can stand: on the ground, and clear of walls and hazards. */
export class Footholds {
  private readonly solids: Solids;
  private readonly bounds: Bounds;
  private readonly hazards: readonly Box[];

  constructor(solids: Solids, bounds: Bounds, hazards: readonly Box[]) {
    this.solids = solids;
    this.bounds = bounds;
    this.hazards = hazards;
  }

  /** The ground under a point, or under the nearest point that has some. */
  near({ x, y }: Point): Point | undefined {
    const depth = y - this.bounds.bottom + SEARCH_REACH + HEIGHT;
    for (let reach = 0; reach <= SEARCH_REACH; reach += 0.5) {
      // biome-ignore format: one line reads better
      for (const [dx, dy] of [[0, 1], [1, 0], [-1, 0], [1, 1], [-1, 1]] as const) {
        const found = this.below(x + dx * reach, y + dy * reach, Math.max(0, depth));
        if (found) return found;
      }
    }
    return undefined;
  }

  /** A place and those beside it on the same ground, so that players do not start inside each other. */
  around(place: Point): Point[] {
    const beside = [1, -1, 2, -2].flatMap((step) => {
      const dx = step * SPACING;
      if (this.solids.sweep(WIDEST, place.x, place.y + HEIGHT / 2, dx, 0)) return [];
      return this.below(place.x + dx, place.y + HEIGHT / 2, 0.25) ?? [];
    });
    return [place, ...beside];
  }

  /** For a map with no spawn point: the leftmost ground, at best with room to run and jump, and inside the map. */
  first(walls: readonly Wall[]): Point | undefined {
    const tops = walls
      .flatMap(({ points }) => {
        const xs = points.map(([x]) => x);
        const [left, right] = [Math.min(...xs), Math.max(...xs)];
        const y = Math.max(...points.map(([, y]) => y)) + HEIGHT / 2;
        return [Math.min(left + SPACING, (left + right) / 2), (left + right) / 2].map((x) => ({ x, y }));
      })
      .sort((a, b) => a.x - b.x || a.y - b.y)
      .slice(0, MOST_TRIED);
    const places = tops.flatMap(({ x, y }) => this.below(x, y, HEIGHT) ?? []);
    const inside = places.filter(({ y }) => y + HEIGHT <= this.bounds.top);
    const isRoomy = (place: Point): boolean =>
      this.around(place).length > 2 &&
      !this.solids.sweep(WIDEST, place.x, place.y + HEIGHT / 2, 0, 2 * HEIGHT);
    return inside.find(isRoomy) ?? places.find(isRoomy) ?? inside[0] ?? places[0];
  }

  private below(x: number, y: number, depth: number): Point | undefined {
    const { left, right } = this.bounds;
    if (x < left || x > right || this.solids.overlapping(WIDEST, x, y, WALLS_ONLY).length > 0)
      return undefined;
    const hit = mover.probeGround(this.solids, WIDEST, x, y, depth);
    if (!hit) return undefined;
    const centre = y - hit.distance;
    const isDeadly = this.hazards.some(
      (hazard) =>
        2 * Math.abs(hazard.x - x) < hazard.width + WIDTHS.wide &&
        2 * Math.abs(hazard.y - centre) < hazard.height + HEIGHT,
    );
    return isDeadly ? undefined : { x, y: centre - HEIGHT / 2 };
  }
}
