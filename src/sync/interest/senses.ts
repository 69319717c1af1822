/** The geometry of perception: whether a focus reaches a nimbus. */
import type { Focus } from "../../sim/interest.ts";
import { atan2 } from "../../sim/math.ts";
import type { Values } from "../../wire/field.ts";

/** A focus, where it is. */
export interface Eye extends Readonly<Values<(typeof Focus)["fields"]>> {
  readonly x: number;
  readonly y: number;
}

/** How far a coordinate is from the cell that another lies in. */
function gapToCell(from: number, to: number, cellSize: number): number {
  const start = Math.floor(to / cellSize) * cellSize;
  return Math.max(0, start - from, from - start - cellSize);
}

/** Whether a point lies in the eye's aura, drawn `range` out. */
export function inAura(eye: Eye, x: number, y: number, range: number, cellSize: number): boolean {
  if (range < 0) return false;
  const isCell = eye.shape === "cell";
  const dx = isCell ? gapToCell(eye.x, x, cellSize) : Math.abs(x - eye.x);
  const dy = isCell ? gapToCell(eye.y, y, cellSize) : Math.abs(y - eye.y);
  return eye.shape === "square" ? Math.max(dx, dy) <= range : dx * dx + dy * dy <= range * range;
}

/** Whether any of a disc lies within the eye's cone. */
export function inCone(eye: Eye, x: number, y: number, radius: number): boolean {
  if (eye.cone === 0) return true;
  const [dx, dy] = [x - eye.x, y - eye.y];
  const tangentSquared = dx * dx + dy * dy - radius * radius;
  if (tangentSquared <= 0) return true;
  const turn = Math.abs(atan2(dy, dx) - eye.facing);
  return Math.min(turn, 2 * Math.PI - turn) <= eye.cone / 2 + atan2(radius, Math.sqrt(tangentSquared));
}

export type Blocked = (fromX: number, fromY: number, toX: number, toY: number) => boolean;

/** Whether there is a clear line to the middle of a disc, or to either side of it. */
export function inLineOfSight(eye: Eye, x: number, y: number, radius: number, blocked: Blocked): boolean {
  if (!blocked(eye.x, eye.y, x, y)) return true;
  const [dx, dy] = [x - eye.x, y - eye.y];
  if (radius <= 0 || (dx === 0 && dy === 0)) return false;
  const share = radius / Math.sqrt(dx * dx + dy * dy);
  const [sideX, sideY] = [-dy * share, dx * share];
  return !blocked(eye.x, eye.y, x + sideX, y + sideY) || !blocked(eye.x, eye.y, x - sideX, y - sideY);
}
