import { Color, MathUtils } from "three";
import type { Dice } from "../mesh/dice.ts";
import { box, lathe, type Point, sheet, spike } from "../mesh/shapes.ts";
import type { Surface } from "../mesh/surface.ts";
import { type Solid, spanAt } from "../stage-layout.ts";
import { DEEP_ROCK, EARTH, FLAGSTONE, GRASS, MOSS, ROCK } from "./palette.ts";

/** The front is shallow, and narrows to the ledges, so that it never covers a fighter. */
const FRONT_DEPTH = 1.7;
const BACK_DEPTH = 5.4;
const POINTS_PER_SIDE = 22;
/** The turf lies just under the collision surface, and the paving just on it. */
const TURF_DROP = 0.02;

/** How far the rim stands from the play plane, as a share of its depth, at -1 ≤ across ≤ 1. */
const bulge = (across: number) => (1 - Math.abs(across) ** 5) ** 0.45;

/** A turfed rock whose cut through z = 0 is the convex `solid`. */
export function addIsland(surface: Surface, dice: Dice, solid: Solid): void {
  const heights = solid.points.map(([, y]) => y);
  const top = Math.max(...heights);
  const bottom = Math.min(...heights);
  const strata = [0.42, 0.62, 0.82].map((share) => MathUtils.lerp(top, bottom, share));
  const levels = [...new Set([...heights, ...strata, top - 0.2])].sort((a, b) => a - b);

  const ringAt = (y: number): Point[] => {
    const { left, right } = spanAt(solid, y);
    const sunk = (top - y) / (top - bottom);
    const roughness = y === top ? 0 : Math.min(1, 0.25 + sunk * 2);
    const ledge = y < top - 0.2 ? dice.between(0.86, 1.02) : 1;
    return Array.from({ length: POINTS_PER_SIDE * 2 }, (_, index): Point => {
      const angle = (index / POINTS_PER_SIDE) * Math.PI;
      const even =
        (2 * Math.abs(((index + POINTS_PER_SIDE) % (POINTS_PER_SIDE * 2)) - POINTS_PER_SIDE)) /
          POINTS_PER_SIDE -
        1;
      const across = (even - Math.cos(angle)) / 2;
      const loose = index % POINTS_PER_SIDE === 0 ? 0 : roughness * bulge(across);
      const depth = (index < POINTS_PER_SIDE ? FRONT_DEPTH : -BACK_DEPTH) * (1 - 0.6 * sunk * sunk) * ledge;
      return [
        MathUtils.lerp(left, right, (across + 1) / 2) + dice.spread(0.16) * loose,
        y === top ? top - TURF_DROP : y + (y === bottom ? 0 : dice.spread(0.2) * loose),
        (depth + dice.spread(0.3) * loose) * bulge(across),
      ];
    });
  };
  const rings = levels.map(ringAt);
  surface.add(sheet(rings, { closed: true, weave: true }), ({ y }) => {
    if (y > top - 0.22) return dice.shade(MOSS);
    if (y > top - 0.85) return dice.shade(EARTH, 0.14);
    return dice.shade(
      new Color(ROCK).lerp(new Color(DEEP_ROCK), MathUtils.smoothstep(top - y, 1, top - bottom)),
      0.14,
    );
  });

  const rim = rings.at(-1) ?? [];
  const inset = (ring: Point[], share: number) => ring.map(([x, y, z]): Point => [x * share, y, z * share]);
  surface.add(
    sheet(
      [1, 0.88, 0.7, 0.4, 0].map((share) => inset(rim, share)),
      { closed: true },
    ),
    () => dice.shade(GRASS, 0.09),
  );
  surface.add(
    sheet(
      [0, 1].map((share) => inset(rings[0] ?? [], share)),
      { closed: true },
    ),
    DEEP_ROCK,
  );

  addFringe(surface, dice, rim);
  addPaving(surface, dice, spanAt(solid, top), top);
  addCrags(surface, dice, spanAt(solid, bottom), bottom);
}

/** Turf and vines that spill over the front edge. */
function addFringe(surface: Surface, dice: Dice, rim: Point[]): void {
  for (const [index, [x, y, z]] of rim.entries()) {
    const next = rim[index + 1];
    if (!next || z < 0.5 || next[2] < 0.5) continue;
    const hem = [0, 0.25, 0.5, 0.75, 1].map(
      (share): Point => [MathUtils.lerp(x, next[0], share), y, MathUtils.lerp(z, next[2], share)],
    );
    const tips = hem.map(
      ([hemX, , hemZ], step): Point => [hemX, y - (step % 2 ? dice.between(0.26, 0.52) : 0.2), hemZ + 0.13],
    );
    surface.add(sheet([tips, hem]), dice.shade(GRASS, 0.06));
    if (dice.between(0, 1) > 0.35 || Math.abs(x) > 6) continue;
    const leaves = dice.between(2, 7);
    for (let leaf = 0; leaf < leaves; leaf++) {
      const from: Point = [x + dice.spread(0.06), y - 0.2 - leaf * 0.2, z + 0.12];
      surface.add(
        spike(from, [from[0] + (leaf % 2 ? 0.14 : -0.14), from[1] - 0.32, from[2]], 0.09, 4),
        dice.shade(MOSS, 0.2),
      );
    }
  }
}

/** A road of flagstones along the play plane, which breaks up towards its edges. */
function addPaving(
  surface: Surface,
  dice: Dice,
  { left, right }: { left: number; right: number },
  top: number,
): void {
  for (let row = -4; row <= 1; row++) {
    const margin = row < -1 ? 2.4 - row * 0.6 : 0.9 + Math.abs(row) * 0.6;
    let x = left + margin;
    while (x < right - margin - 0.6) {
      const length = dice.between(0.8, 1.35);
      if (row === 0 || dice.between(0, 1) > 0.16) {
        const slab = box([0, 0, 0], [length - 0.07, 0.1, 0.74]).rotateY(dice.spread(0.03));
        surface.add(slab.translate(x + length / 2, top - 0.046, row * 0.82), dice.shade(FLAGSTONE, 0.16));
      }
      x += length;
    }
  }
}

/** Dark hanging rocks, well behind the play plane, that give the flat underside a point. */
function addCrags(
  surface: Surface,
  dice: Dice,
  { left, right }: { left: number; right: number },
  bottom: number,
): void {
  const drops = [0.5, 1.2, 0.8, 2.3, 1.5, 0.7, 1];
  for (const [crag, drop] of drops.entries()) {
    const rock = lathe(
      [
        [-drop, 0],
        [-drop * 0.75, 0.36],
        [-drop * 0.3, 0.7],
        [0.1, 1],
        [1.6, 1.1],
      ],
      5,
    ).rotateY(dice.spread(3));
    const x = MathUtils.lerp(left + 1.1, right - 1.1, crag / (drops.length - 1));
    surface.add(rock.translate(x, bottom, -1.7 + dice.spread(0.2)), () => dice.shade(DEEP_ROCK, 0.15));
  }
}
