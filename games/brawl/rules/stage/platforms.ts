import type { Platform } from "../content/stage.ts";

export interface Offset {
  x: number;
  y: number;
}

/** Steps to a metre: those of a fighter's position, so that a rider moves exactly as its platform does. */
const STEPS = 256;

/** How far a platform is from where its file gives it, at a whole tick of the match's clock. */
export function offsetAt({ path }: Platform, tick: number, out: Offset): Offset {
  out.x = 0;
  out.y = 0;
  if (!path) return out;
  const { points, ticks, waitTicks } = path;
  const legTicks = ticks + waitTicks;
  const leg = Math.floor(Math.max(0, tick) / legTicks);
  const from = points[leg % points.length];
  const to = points[(leg + 1) % points.length];
  if (!from || !to) return out;
  const t = Math.max(0, tick - leg * legTicks - waitTicks) / ticks;
  const eased = t * t * (3 - 2 * t);
  out.x = Math.round((from[0] + (to[0] - from[0]) * eased) * STEPS) / STEPS;
  out.y = Math.round((from[1] + (to[1] - from[1]) * eased) * STEPS) / STEPS;
  return out;
}

const later: Offset = { x: 0, y: 0 };

/** The same between two ticks, along the straight line on which a view draws the riders. */
export function shownOffsetAt(platform: Platform, time: number, out: Offset): Offset {
  const tick = Math.floor(time);
  offsetAt(platform, tick, out);
  offsetAt(platform, tick + 1, later);
  out.x += (later.x - out.x) * (time - tick);
  out.y += (later.y - out.y) * (time - tick);
  return out;
}
