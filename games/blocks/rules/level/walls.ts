import { boxShape, polygonShape, type SolidInit, Solids, segmentShape } from "trifulca";
import type { Piece } from "trifulca/tiled";
import type { Bounds, Wall } from "./level.ts";

/** The unseen walls at a map's sides go this far above and below it. */
const FENCE_REACH = 256;
const FENCE_WIDTH = 8;

/** A ladder is climbed by jumping, so it becomes a ledge at every unit of its height. */
export function wallsOf(piece: Piece, material: "solid" | "ledge" | "ladder", isPainted: boolean): Wall[] {
  if (material !== "ladder") return [{ points: piece.points, oneWay: material === "ledge", isPainted }];
  return Array.from({ length: Math.ceil(piece.height) }, (_, rung) => {
    const y = piece.y + piece.height - rung;
    // biome-ignore format: one line reads better
    return { points: [[piece.x, y], [piece.x + piece.width, y]], oneWay: true, isPainted };
  });
}

/** For a map with nothing to stand on. */
export function floorOf({ left, right, bottom }: Bounds): Wall {
  // biome-ignore format: one line reads better
  return { points: [[left, bottom - 1], [right, bottom - 1], [right, bottom], [left, bottom]], oneWay: false, isPainted: false };
}

function solidOf({ points, oneWay }: Wall): SolidInit {
  const [from, to, third] = points;
  return { shape: from && to && !third ? segmentShape(...from, ...to) : polygonShape(points), oneWay };
}

export function solidsOf(walls: readonly Wall[], { left, right, bottom, top }: Bounds): Solids {
  const shape = boxShape(FENCE_WIDTH, top - bottom + 2 * FENCE_REACH);
  const fences = [left - FENCE_WIDTH / 2, right + FENCE_WIDTH / 2].map((x) => ({
    shape,
    x,
    y: (top + bottom) / 2,
  }));
  return new Solids([...walls.map(solidOf), ...fences]);
}
