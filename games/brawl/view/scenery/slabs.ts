import { BoxGeometry, type Material, Mesh } from "three";
import type { Platform } from "../../rules/index.ts";

const THICK_METRES = 0.16;
const DEEP_METRES = 1.6;

/** A plain stand-in for a platform that no model shows. */
export function slabOf({ left, right, y }: Platform, material: Material): Mesh {
  const slab = new BoxGeometry(right - left, THICK_METRES, DEEP_METRES);
  return new Mesh(slab.translate((left + right) / 2, y - THICK_METRES / 2, 0), material);
}
