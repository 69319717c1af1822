import type { Direction } from "../input/menu-press.ts";

export type Box = Readonly<Record<"left" | "right" | "top" | "bottom", number>>;

/** Going sideways costs this much more than going straight on. */
const SIDEWAYS_COST = 3;

/** A box's extent in the direction of travel, and across it. */
function extents(
  { left, right, top, bottom }: Box,
  direction: Direction,
): Record<"near" | "far" | "low" | "high", number> {
  if (direction === "right") return { near: left, far: right, low: top, high: bottom };
  if (direction === "left") return { near: -right, far: -left, low: top, high: bottom };
  if (direction === "down") return { near: top, far: bottom, low: left, high: right };
  return { near: -bottom, far: -top, low: left, high: right };
}

/** The index of the box that a step from `from` leads to, or −1. Up and down wrap round at the end. */
export function nearest(from: Box, boxes: readonly Box[], direction: Direction): number {
  const start = extents(from, direction);
  const wraps = direction === "up" || direction === "down";
  const costs = boxes.map((box) => {
    const { near, far, low, high } = extents(box, direction);
    const aside = Math.max(0, low - start.high, start.low - high);
    const offCentre = Math.abs(low + high - start.low - start.high) / 2;
    const cost = near - start.far + SIDEWAYS_COST * aside + offCentre / 100;
    if ((near + far) / 2 > start.far && near > (start.near + start.far) / 2) return { ahead: cost };
    return wraps && far <= start.near ? { behind: cost } : {};
  });
  const key = costs.some(({ ahead }) => ahead !== undefined) ? "ahead" : "behind";
  const ranked = costs.map((cost) => cost[key]);
  return ranked.indexOf(Math.min(...ranked.filter((cost) => cost !== undefined)));
}
