import { type BufferGeometry, Color, MathUtils } from "three";
import type { Dice } from "../mesh/dice.ts";
import { type Point, sheet } from "../mesh/shapes.ts";
import { type Paint, Surface } from "../mesh/surface.ts";
import { addTree } from "./growth.ts";
import { BLOSSOM, EARTH, GRASS, HAZE, LEAF, ROCK } from "./palette.ts";
import { addArch, addColumn } from "./ruins.ts";

/** Fades what is added towards the sky with its distance, so that depth reads even without fog. */
class HazySurface extends Surface {
  override add(geometry: BufferGeometry, paint: Paint): void {
    super.add(geometry, (centre, normal) => {
      const colour = new Color(typeof paint === "function" ? paint(centre, normal) : paint);
      return colour.lerp(new Color(HAZE), MathUtils.clamp(0.15 - centre.z / 90, 0, 0.75));
    });
  }
}

/** Small islands far behind the stage, kept to the sides so that the fight has clear sky. */
export function distantIslands(dice: Dice): Surface {
  const surface = new HazySurface("faceted");
  addIslet(surface, dice, [-21, -2, -24], 3.8);
  addTree(surface, dice, [-22.2, -2, -24], 3.6, -0.4, LEAF, 0);
  addColumn(surface, dice, [-19.2, -2, -23.5], 2.4, "broken");

  addIslet(surface, dice, [25, 1, -34], 4.8);
  addArch(surface, dice, [24.2, 1, -34], 1.9, 2.6, [2, 3, 4]);
  addTree(surface, dice, [28, 1, -34.5], 3, 0.4, BLOSSOM, 0);

  addIslet(surface, dice, [-27, 11, -52], 3.6);
  addTree(surface, dice, [-27, 11, -52], 3.8, 0.5, BLOSSOM, 0);

  addIslet(surface, dice, [17, -8, -22], 2.3);
  addTree(surface, dice, [17.3, -8, -22], 2.4, 0.3, LEAF, 0);

  addIslet(surface, dice, [21, 12, -58], 2.6);
  addColumn(surface, dice, [21, 12, -58], 3, "whole");

  addIslet(surface, dice, [-24, -15, -40], 1.6);
  addIslet(surface, dice, [-27, 5, -36], 0.9);
  addIslet(surface, dice, [31, -5, -38], 1.2);
  return surface;
}

function addIslet(surface: Surface, dice: Dice, [x, y, z]: Point, radius: number): void {
  const profile = [
    [-1.35, 0],
    [-0.9, 0.36],
    [-0.5, 0.74],
    [-0.12, 0.94],
    [-0.09, 1.02],
    [0, 0.97],
    [0, 0],
  ] as const;
  const outline = Array.from({ length: 10 }, () => dice.between(0.85, 1.1));
  const rings = profile.map(([up, width]) =>
    outline.map((reach, index): Point => {
      const angle = (index / outline.length) * Math.PI * 2;
      const rough = up < -0.2 && width > 0 ? 0.13 : 0;
      const out = (width * reach + dice.spread(rough)) * radius;
      return [
        x + Math.sin(angle) * out,
        y + (up + dice.spread(rough)) * radius,
        z + Math.cos(angle) * out * 0.75,
      ];
    }),
  );
  surface.add(sheet(rings, { closed: true, weave: true }), (centre) => {
    const sunk = (y - centre.y) / radius;
    if (sunk < 0.12) return dice.shade(GRASS);
    return dice.shade(sunk < 0.3 ? EARTH : ROCK);
  });
}
