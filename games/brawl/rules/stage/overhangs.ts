import { circleShape, ShapeHit } from "trifulca";
import type { Bout } from "../bout.ts";
import { TERRAIN_ONLY } from "./arena.ts";

/** A crack is a column of small cuts of this radius, each this far above the last. All lengths are metres. */
const CRACK_RADIUS = 0.375;
const CRACK_STEP = 0.375;
/** How far past a crater's rim an overhang feels the blow. */
const SHOCK_REACH = 1;
/** An overhang that is thicker than this holds. */
const THICKEST = 2.25;
/** A crack must leave this much beyond it, to fall. */
const SHORTEST_PIECE = 0.6;
/** Ever deeper bowls, each with its middle `sunk` below the floor. */
const DRESSINGS = [
  { sunk: 0.125, radius: 1 },
  { sunk: 0.25, radius: 1.375 },
  { sunk: 0.375, radius: 1.75 },
  { sunk: 1.25, radius: 2 },
];

const PROBE = circleShape(0.05);
// Overwritten by every call.
const hit = new ShapeHit();

/** The height of the first ground under (x, y), if that is within `depth`. */
function groundUnder({ arena }: Bout, x: number, y: number, depth: number): number | undefined {
  return arena.solids.raycast(x, y, 0, -depth, TERRAIN_ONLY, hit)?.pointY;
}

/** The underside of the ground whose top is at (x, top), unless it is too thick to crack. */
function undersideOf({ arena: { solids } }: Bout, x: number, top: number): number | undefined {
  if (solids.overlapping(PROBE, x, top - THICKEST, TERRAIN_ONLY).length > 0) return undefined;
  return solids.raycast(x, top - THICKEST, 0, THICKEST, TERRAIN_ONLY, hit)?.pointY;
}

/** A crack that meets a crater may leave a shoulder too steep to hang from. A bowl about the wall levels it. */
function dressEdge({ world, stage: { terrain } }: Bout, wallX: number, top: number, side: number): void {
  for (const { sunk, radius } of DRESSINGS) {
    if (terrain.of(world).ledges.some((ledge) => ledge.side === side)) return;
    terrain.carve(world, wallX, top - sunk, radius);
  }
}

/**
 * Breaks off the ground that juts out past the core, if a crater at (x, y) is on it or near it. Craters alone are
 * too shallow to part anything. The crack runs outside the crater, so whoever stands in that is left on the stage.
 */
export function crackOverhang(bout: Bout, x: number, y: number, radius: number): void {
  const { world, stage } = bout;
  const { core, terrain } = stage;
  const side = x > (core.left + core.right) / 2 ? 1 : -1;
  // These two are measured outward, so that both ends of the stage are alike.
  const root = side * (side > 0 ? core.right : core.left) + CRACK_RADIUS;
  const rim = side * x + radius;
  if (rim + SHOCK_REACH < root) return;

  const crackX = side * Math.max(root, rim);
  const [above, depth] = [y + THICKEST, 2 * THICKEST];
  const top = groundUnder(bout, crackX, above, depth);
  const bottom = top === undefined ? undefined : undersideOf(bout, crackX, top);
  if (top === undefined || bottom === undefined) return;
  if (groundUnder(bout, crackX + side * (CRACK_RADIUS + SHORTEST_PIECE), above, depth) === undefined) return;
  // Upward, so that the floor stays whole if the terrain runs out of cuts on the way.
  for (let at = bottom; at < top + CRACK_STEP / 2; at += CRACK_STEP)
    terrain.carve(world, crackX, at, CRACK_RADIUS);
  dressEdge(bout, crackX - side * CRACK_RADIUS, top, side);
}
