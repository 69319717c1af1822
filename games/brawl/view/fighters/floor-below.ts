import type { Stage } from "../../rules/index.ts";

/** Feet rest a hair off a floor, and smoothing may sink them a hair into it. */
const TOLERANCE_METRES = 0.1;

/** The height of the nearest surface under a point, or −Infinity over the void. */
export function floorBelow(
  { solids, platforms }: Pick<Stage, "solids" | "platforms">,
  x: number,
  y: number,
): number {
  const ceiling = y + TOLERANCE_METRES;
  let nearest = -Infinity;
  for (const platform of platforms) {
    if (x >= platform.left && x <= platform.right && platform.y <= ceiling)
      nearest = Math.max(nearest, platform.y);
  }
  for (const { points } of solids) {
    let top = -Infinity;
    let from = points.at(-1);
    for (const to of points) {
      if (from && from[0] !== to[0]) {
        const along = (x - from[0]) / (to[0] - from[0]);
        if (along >= 0 && along <= 1) top = Math.max(top, from[1] + (to[1] - from[1]) * along);
      }
      from = to;
    }
    if (top <= ceiling) nearest = Math.max(nearest, top);
  }
  return nearest;
}
