/** These take a query's rows, not the 2D kit's components, so that a game without the kit does not download it. */
import type { Entity } from "../../sim/entity.ts";
import type { Scene } from "../../sync/scene.ts";
import type { Point } from "../split/cells.ts";
import type { SplitPlayer } from "../split/tracks.ts";
import type { CanvasRegion } from "./canvas-region.ts";

interface Look {
  readonly width: number;
  readonly height: number;
  readonly colour: number;
  readonly layer: number;
}

/** Fills the rectangles of `scene.query(Position, Drawable)` that are in sight, from the lowest layer up. */
export function fillDrawables(
  pen: CanvasRenderingContext2D,
  region: CanvasRegion,
  rows: Iterable<readonly [Entity, Point, Look, ...unknown[]]>,
): void {
  const seen: (readonly [Point, Look])[] = [];
  for (const [, at, look] of rows)
    if (region.reaches(at, look.width / 2, look.height / 2)) seen.push([at, look]);
  for (const [{ x, y }, { width, height, colour }] of seen.sort(([, a], [, b]) => a.layer - b.layer)) {
    pen.fillStyle = `#${colour.toString(16).padStart(6, "0")}`;
    pen.fillRect(x - width / 2, y - height / 2, width, height);
  }
}

/** For each local seat, the first of a query's entities that it owns. A spectator follows the first that anyone owns. */
export function followedIn(
  scene: Pick<Scene, "owner" | "localSeats">,
  rows: Iterable<readonly [Entity, Point, ...unknown[]]>,
): SplitPlayer[] {
  const followed: SplitPlayer[] = [];
  for (const [entity, { x, y }] of rows) {
    const id = scene.owner(entity)?.seat;
    if (id === undefined || followed.some((other) => other.id === id)) continue;
    if (scene.localSeats.length === 0) return [{ id, x, y }];
    if (scene.localSeats.includes(id)) followed.push({ id, x, y });
  }
  return followed;
}
