import { Color, IcosahedronGeometry, Vector3 } from "three";
import type { Dice } from "../mesh/dice.ts";
import { aim, ellipsoid, lathe, type Point } from "../mesh/shapes.ts";
import type { Surface } from "../mesh/surface.ts";
import { BARK, BLOSSOM, CRYSTAL, DEEP_ROCK, GILT, GRASS } from "./palette.ts";

/** A clump of leaves, darker and cooler underneath. Detail 0 has 20 triangles and 1 has 80. */
export function addFoliage(
  surface: Surface,
  dice: Dice,
  centre: Point,
  radius: number,
  colour: number,
  detail: 0 | 1,
): void {
  const clump = new IcosahedronGeometry(radius, detail).rotateX(dice.spread(3)).rotateY(dice.spread(3));
  const leaves = dice.shade(colour, 0.14);
  surface.add(clump.scale(1, 0.72, 0.9).translate(...centre), (_, normal) =>
    dice.shade(leaves, 0.06).lerp(new Color(DEEP_ROCK), Math.max(0, 0.15 - normal.y * 0.3)),
  );
}

/** A tree whose crown is `lean` metres to the right of its foot. */
export function addTree(
  surface: Surface,
  dice: Dice,
  [x, y, z]: Point,
  height: number,
  lean: number,
  colour: number,
  detail: 0 | 1,
): void {
  const addLimb = (from: Point, to: Point, radius: number) => {
    const length = new Vector3(...from).distanceTo(new Vector3(...to));
    surface.add(
      aim(
        lathe(
          [
            [-0.1, radius],
            [length + 0.05, radius * 0.62],
          ],
          5,
        ),
        from,
        to,
      ),
      dice.shade(BARK),
    );
  };
  const fork: Point = [x + lean * 0.25, y + height * 0.45, z];
  addLimb([x, y, z], fork, height * 0.08);
  const crown: Point[] = [
    [0, 1, 0],
    [-0.25, 0.8, 0.04],
    [0.27, 0.84, -0.02],
    [0.08, 0.76, 0.16],
  ];
  for (const [index, [across, up, out]] of crown.entries()) {
    const centre: Point = [x + lean + across * height, y + up * height, z + out * height];
    addLimb(fork, centre, height * 0.045);
    addFoliage(surface, dice, centre, height * (0.3 - index * 0.035), colour, detail);
  }
}

/** A few blades of grass, now and then with a flower. */
export function addTuft(surface: Surface, dice: Dice, [x, y, z]: Point): void {
  for (const lean of [-0.13, 0, 0.13]) {
    const blade = lathe(
      [
        [0, 0.05],
        [dice.between(0.2, 0.36), 0],
      ],
      3,
    );
    surface.add(aim(blade, [x + lean / 2, y - 0.03, z], [x + lean, y + 0.2, z]), dice.shade(GRASS, 0.25));
  }
  const luck = dice.between(0, 1);
  if (luck < 0.45)
    surface.add(ellipsoid([x, y + 0.3, z], [0.08, 0.06, 0.08], 5, 2), luck < 0.2 ? GILT : BLOSSOM);
}

/** A fan of crystals that grows from `foot`, upwards or, with a negative `height`, downwards. */
export function addCrystals(surface: Surface, dice: Dice, [x, y, z]: Point, height: number): void {
  for (const lean of [0, -0.45, 0.4, -0.9, 0.85]) {
    const length = Math.abs(height) * (1 - Math.abs(lean) * 0.68);
    const shard = lathe(
      [
        [-0.1, length * 0.1],
        [length * 0.72, length * 0.16],
        [length, 0],
      ],
      5,
    ).rotateY(dice.spread(3));
    const from: Point = [x + lean * 0.22, y, z + Math.abs(lean) * 0.2];
    surface.add(
      aim(shard, from, [from[0] + lean + 0.06, y + Math.sign(height), from[2] + dice.between(0, 0.3)]),
      () => dice.shade(CRYSTAL, 0.4),
    );
  }
}
