/** The sea, and all that stands or floats in it. */
import { Color, MathUtils } from "three";
import type { Dice } from "../mesh/dice.ts";
import { lathe, type Point, sheet } from "../mesh/shapes.ts";
import { block, crag, expanse, lump, pane, rod } from "../stage/forms.ts";
import { graded, Part, type Tint } from "../stage/sculpture.ts";
import { addHouse, addLighthouse } from "./buildings.ts";
import { CLIFF, HEATH, LAMP, SAIL, SIGNAL_RED, TARRED, TIMBER, WET_ROCK } from "./palette.ts";

/** The sea falls away to the horizon in look.json, which leaves the sunset room behind the fight. */
export const seaLevel = (z: number): number => -6.2 + Math.min(0, z + 12) * 0.075;

const LIGHTHOUSE: Point = [-17.5, -2, -21];
const LIGHTHOUSE_HEIGHT = 8.5;

function addStack(part: Part, dice: Dice, x: number, z: number, radius: number, top: number): void {
  const height = top - seaLevel(z);
  const tint: Tint = (_, rise) =>
    rise > 0.93 ? HEATH : new Color(WET_ROCK).lerp(new Color(CLIFF), Math.sqrt(rise));
  const rings = [
    [-height - 1, radius * 1.25],
    [-height * 0.6, radius * 1.05],
    [-height * 0.15, radius],
    [0, radius * 0.85],
    [0, 0],
  ] as const;
  part.of("plain").add(crag(dice, [x, top, z], rings, 9), tint);
  for (let rock = 0; rock < 3; rock++) {
    const size = radius * dice.between(0.2, 0.4);
    part
      .of("plain")
      .add(
        lump(
          dice,
          [x + dice.spread(radius * 1.4), seaLevel(z + radius), z + radius * 1.1],
          [size, size, size],
        ),
        graded(WET_ROCK, CLIFF),
      );
  }
}

/** A ship under sail, bound left, about the middle of its waterline. */
function addShip(part: Part, [x, y, z]: Point, length: number, masts: number): void {
  const at = (along: number, up: number, out: number): Point => [
    x + along * length,
    y + up * length,
    z + out * length,
  ];
  const stations = [-0.55, -0.4, -0.2, 0.1, 0.35, 0.45];
  const strake = (up: number, beam: number): Point[] => {
    const side = (sign: number): Point[] =>
      stations.map((along) =>
        at(
          along * (0.8 + up * 2),
          up * (1 + along * along * 2),
          sign * beam * Math.sqrt(1 - (along / 0.55) ** 2),
        ),
      );
    return [...side(1), ...side(-1).reverse()];
  };
  const plain = part.of("plain");
  plain.add(
    sheet([strake(-0.04, 0.07), strake(0.07, 0.12), strake(0.1, 0.12), strake(0.09, 0)], { closed: true }),
    graded(TARRED, TIMBER),
  );
  plain.add(rod(at(-0.5, 0.14, 0), at(-0.75, 0.22, 0), length * 0.008), TIMBER);
  plain.add(
    sheet([
      [at(-0.72, 0.23, 0), at(-0.3, 0.2, 0.04)],
      [at(-0.24, 0.7, 0), at(-0.24, 0.7, 0)],
    ]),
    SAIL,
  );
  if (masts > 1) {
    plain.add(block(at(0.32, 0.08, 0), [length * 0.2, length * 0.11, length * 0.18]), TIMBER);
    for (const along of [0.26, 0.32, 0.38])
      part.of("glow").add(pane(at(along, 0.155, 0.1), length * 0.025, length * 0.03), LAMP);
  }
  for (let mast = 0; mast < masts; mast++) {
    const [along, tall] = [-0.2 + mast * 0.33, 0.78 + mast * 0.1];
    plain.add(rod(at(along, 0.05, 0), at(along, tall + 0.08, 0), length * 0.009), TARRED);
    plain.add(
      sheet([
        [at(along, tall + 0.03, 0), at(along + 0.12, tall + 0.05, 0)],
        [at(along, tall + 0.08, 0), at(along + 0.12, tall + 0.05, 0)],
      ]),
      SIGNAL_RED,
    );
    for (const [low, high, half] of [
      [0.24, 0.62, 0.16],
      [0.66, 0.97, 0.12],
    ] as const) {
      const rows = [0, 0.5, 1].map((up) =>
        [-1, -0.4, 0.4, 1].map((side) =>
          at(
            along + side * half * (1 - up * 0.2) - Math.sin(up * 2.6 + 0.4) * 0.04,
            MathUtils.lerp(low, high, up) * tall,
            0.06 + side * 0.05 - side * side * 0.03,
          ),
        ),
      );
      plain.add(sheet(rows), graded(0xe0a898, SAIL));
    }
  }
}

function addGull(part: Part, [x, y, z]: Point): void {
  const wing = (lift: number): Point[] =>
    [-1, -0.45, 0, 0.45, 1].map(
      (side): Point => [
        x + side * 0.55,
        y + (side === 0 ? 0 : 0.2 - Math.abs(side) * 0.1) + lift * (1 - Math.abs(side)),
        z,
      ],
    );
  part.of("cloth").add(sheet([wing(0), wing(0.12)]), 0xffffff, (at) => 1 - Math.abs(at.x - x) * 1.8);
}

export function offing(dice: Dice): Part[] {
  const part = new Part("distance");
  // Foam gathers where a vertex is less than opaque: about the sea wall.
  const calm = (at: { x: number; z: number }): number =>
    MathUtils.clamp(
      Math.hypot(Math.max(0, Math.abs(at.x) - 9), Math.max(0, at.z - 1, -8 - at.z)) / 3.2,
      0,
      1,
    );
  part.of("sea").add(expanse(seaLevel), 0xffffff, calm);
  addStack(part, dice, LIGHTHOUSE[0], LIGHTHOUSE[2], 4, LIGHTHOUSE[1]);
  addStack(part, dice, -22.5, -22, 3.2, -3.2);
  addLighthouse(part, LIGHTHOUSE, LIGHTHOUSE_HEIGHT);
  addHouse(part, dice, [-22, -3.2, -21.5], 2.4, 1, false);
  addStack(part, dice, -31, -36, 2, -2);
  addStack(part, dice, -8, -52, 1.6, -5.5);

  for (const [terrace, top] of [-6, -2.5, 1.5].entries()) {
    const [x, z] = [36 + terrace * 6, -42 - terrace * 6];
    addStack(part, dice, x, z, 8 + terrace, top);
    addStack(part, dice, x + 14, z, 10, top + 0.5);
    for (let house = 0; house < 6; house++)
      addHouse(
        part,
        dice,
        [x - 5.5 + house * 3.3, top, z + 3 + dice.spread(1.2)],
        dice.between(2, 2.8),
        1 + (house % 2),
        false,
      );
  }
  for (const [x, height] of [
    [-92, 15],
    [-70, 11],
    [-54, 7],
    [-42, 3.5],
    [62, 9],
    [84, 17],
  ] as const) {
    part.of("plain").add(
      crag(
        dice,
        [x, seaLevel(-80), -80],
        [
          [-1, 17, 6],
          [height * 0.55, 9, 4],
          [height, 0],
        ],
        8,
      ),
      WET_ROCK,
    );
  }
  addShip(part, [-36, seaLevel(-62), -62], 5, 1);
  addShip(part, [-2, seaLevel(-76), -76], 3.5, 1);
  for (let gull = 0; gull < 9; gull++)
    addGull(part, [dice.spread(24), dice.between(5, 12), dice.between(-34, -18)]);

  const ship = new Part("distanceShip", [21, seaLevel(-22), -22]);
  addShip(ship, [0, 0, 0], 11, 2);
  const beam = new Part("distanceBeam", [
    LIGHTHOUSE[0],
    LIGHTHOUSE[1] + LIGHTHOUSE_HEIGHT + 1,
    LIGHTHOUSE[2],
  ]);
  for (const side of [-1, 1]) {
    beam.of("beam").add(
      lathe(
        [
          [0.7, 0.35],
          [5, 0.75],
          [15, 1.7],
        ],
        8,
      ).rotateZ((side * Math.PI) / 2),
      LAMP,
      (at) => 0.3 * (1 - Math.abs(at.x) / 15) ** 2,
    );
  }
  return [part, ship, beam];
}
