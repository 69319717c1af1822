import { MathUtils } from "three";
import type { Clip } from "./clip.ts";
import { type Figure, turned } from "./solver.ts";

const FLUTTER_PERIOD_TICKS = 30;
const LINK_LAG_TICKS = 2;

/**
 * For `poseExtras`: bends a cape or a plume that, unlike a chain, is sculpted as it hangs and turns with
 * its parent. Each link takes half of a trail's lift, within limits, a little later than the one before.
 */
export function sway(
  figure: Figure,
  links: readonly string[],
  clip: Clip,
  tick: number,
  trail: "scarf" | "tail",
  [leastDegrees, mostDegrees]: readonly [number, number],
): void {
  const period = clip.ticks / Math.max(1, Math.round(clip.ticks / FLUTTER_PERIOD_TICKS));
  for (const [link, name] of links.entries()) {
    const [lift, , flutter] = clip.poseAt(tick - link * LINK_LAG_TICKS)[trail];
    const wave = clip.loops ? Math.sin((tick / period) * Math.PI * 2 - link * 1.3) : 0;
    const turn = turned([MathUtils.clamp(lift / 2, leastDegrees, mostDegrees) + flutter * wave * 0.4, 0, 0]);
    figure.place(name, turn).rotation.copy(turn);
  }
}
