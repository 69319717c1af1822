import { Color, MathUtils } from "three";
import type { Dice } from "../mesh/dice.ts";
import { aim, lathe, type Point, sheet } from "../mesh/shapes.ts";
import { lump, rod } from "../stage/forms.ts";
import { graded, grounded, type Part, type Sculpture } from "../stage/sculpture.ts";
import { BARK, CRYSTAL, DEEP_CRYSTAL, GRASS, LEAF, type Leaves, MOSS } from "./palette.ts";

export function addBush(foliage: Sculpture, dice: Dice, at: Point, radius: number, leaves = LEAF): void {
  foliage.add(
    lump(dice, at, [radius, radius * 0.75, radius]),
    graded(leaves[0], dice.shade(leaves[1], 0.15)),
    (_, rise) => 1 - rise * 0.4,
  );
}

/** A tree whose crown is `lean` metres to the right of its foot. Each bough bears `clumps` clumps of leaves. */
export function addTree(
  part: Part,
  dice: Dice,
  [x, y, z]: Point,
  height: number,
  lean: number,
  leaves: Leaves,
  clumps: number,
): void {
  const wood = part.of("plain");
  const knee: Point = [x - lean * 0.2, y + height * 0.22, z];
  const fork: Point = [x + lean * 0.35, y + height * 0.48, z];
  wood.add(
    rod([x, y - 0.2, z], [knee[0], knee[1] + 0.08, z], height * 0.085, 6, height * 0.056),
    grounded(BARK),
  );
  wood.add(rod(knee, fork, height * 0.058, 6, height * 0.045), BARK);
  const boughs: Point[] = [
    [0, 1, -0.05],
    [-0.3, 0.8, 0],
    [0.32, 0.84, -0.02],
    [0.06, 0.76, 0.17],
  ];
  const tint = (at: { y: number }, rise: number): Color =>
    new Color(leaves[0]).lerp(
      new Color(leaves[1]),
      MathUtils.clamp(((at.y - y) / height - 0.68) * 1.3 + rise * 0.55, 0, 1),
    );
  for (const [across, up, out] of boughs) {
    const tip: Point = [x + lean + across * height, y + up * height, z + out * height];
    if (clumps > 1) wood.add(rod(fork, tip, height * 0.04, 4, height * 0.015), BARK);
    for (let clump = 0; clump < clumps; clump++) {
      const radius = height * (clump > 0 ? dice.between(0.07, 0.11) : clumps > 1 ? 0.19 : 0.3);
      const [angle, away] = [clump * 2.4, clump === 0 ? 0 : height * 0.19];
      const centre: Point = [
        tip[0] + Math.cos(angle) * away,
        tip[1] + dice.spread(away * 0.5),
        tip[2] + Math.abs(Math.sin(angle)) * away * 0.8,
      ];
      const detail = clump === 0 && clumps > 1 ? 1 : 0;
      part
        .of("foliage")
        .add(lump(dice, centre, [radius * 1.15, radius * 0.8, radius], detail), tint, () =>
          clump ? 0 : 0.4,
        );
    }
  }
}

/** A few blades of grass, now and then with a flower. */
export function addTuft(foliage: Sculpture, dice: Dice, [x, y, z]: Point): void {
  for (const lean of [-0.14, 0, 0.13]) {
    const tip: Point = [x + lean, y + dice.between(0.16, 0.32), z];
    foliage.add(
      sheet([
        [
          [x - 0.05 + lean / 3, y, z],
          [x + 0.05 + lean / 3, y, z],
        ],
        [tip, tip],
      ]),
      graded(MOSS, 0xb8e070),
      (_, rise) => 1 - rise * 0.6,
    );
  }
  if (dice.between(0, 1) > 0.4) return;
  const bloom: Point = [x, y + 0.3, z];
  const petals = dice.between(0, 1) > 0.5 ? 0xfff4d0 : 0xff9cc0;
  const flower = sheet([
    [
      [x, y, z],
      [x, y, z],
    ],
    [
      [x - 0.015, y + 0.22, z],
      [x + 0.015, y + 0.22, z],
    ],
    [
      [x - 0.07, y + 0.28, z],
      [x + 0.07, y + 0.28, z],
    ],
    [
      [x - 0.03, bloom[1] + 0.04, z],
      [x + 0.03, bloom[1] + 0.04, z],
    ],
  ]);
  foliage.add(
    flower,
    (_, rise) => (rise > 0.75 ? petals : GRASS),
    (_, rise) => 1 - rise * 0.6,
  );
}

/** A strand of leaves that hangs from a point, in one piece. */
export function addVine(foliage: Sculpture, dice: Dice, [x, y, z]: Point, length: number): void {
  const steps = Math.round(length / 0.11);
  const rows = Array.from({ length: steps + 1 }, (_, step): Point[] => {
    const [width, wander] = [step % 2 ? dice.between(0.07, 0.14) : 0.02, Math.sin(step * 0.7 + x) * 0.05];
    const height = y - (steps - step) * 0.11 - (step % 2) * 0.07;
    return [
      [x + wander - width, height, z],
      [x + wander + width, height + 0.03, z],
    ];
  });
  foliage.add(sheet(rows), graded(0x8ccf68, MOSS), (_, rise) => 0.4 + rise * 0.6);
}

export function crystalShard(from: Point, towards: Point, length: number): ReturnType<typeof lathe> {
  return aim(
    lathe(
      [
        [-0.1 * length, 0],
        [0.05 * length, length * 0.11],
        [length * 0.7, length * 0.17],
        [length, 0],
      ],
      5,
    ),
    from,
    towards,
  );
}

/** A fan of crystals that grows from `foot`. */
export function addCrystals(crystals: Sculpture, dice: Dice, [x, y, z]: Point, height: number): void {
  for (const lean of [0, -0.45, 0.4, -0.9, 0.85]) {
    const from: Point = [x + lean * 0.22, y, z + Math.abs(lean) * 0.2];
    const shard = crystalShard(
      from,
      [from[0] + lean + 0.06, y + 1, from[2] + dice.between(0, 0.3)],
      height * (1 - Math.abs(lean) * 0.68),
    );
    crystals.add(shard, (_, rise) =>
      dice.shade(new Color(DEEP_CRYSTAL).lerp(new Color(CRYSTAL), rise), 0.35),
    );
  }
}
