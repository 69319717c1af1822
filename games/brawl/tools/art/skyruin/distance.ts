import { Color, MathUtils } from "three";
import type { Dice } from "../mesh/dice.ts";
import { type Point, sheet } from "../mesh/shapes.ts";
import { block, crag } from "../stage/forms.ts";
import { graded, Part } from "../stage/sculpture.ts";
import { addBush, addTree } from "./growth.ts";
import { BLOSSOM, DEEP_ROCK, EARTH, GRASS, LEAF, MOSS, OLD_STONE } from "./palette.ts";
import { addArch, addColumn, addRotunda } from "./ruins.ts";

function addIslet(part: Part, dice: Dice, [x, y, z]: Point, radius: number): void {
  const ring = (up: number, out: number): [number, number, number] => [
    up * radius,
    out * radius,
    out * radius * 0.7,
  ];
  const rock = graded(DEEP_ROCK, EARTH);
  part
    .of("plain")
    .add(
      crag(
        dice,
        [x, y, z],
        [
          ring(-1.4, 0),
          ring(-0.95, 0.3),
          ring(-0.55, 0.68),
          ring(-0.3, 0.8),
          ring(-0.1, 0.9),
          ring(-0.05, 0),
        ],
        9,
      ),
      rock,
    );
  for (const side of radius > 2 ? [-1, 1] : []) {
    part
      .of("plain")
      .add(
        crag(
          dice,
          [x + side * radius * 0.5, y, z + radius * 0.2],
          [ring(-dice.between(0.8, 1.1), 0), ring(-0.55, 0.22), ring(-0.15, 0.36)],
          5,
        ),
        rock,
      );
  }
  part
    .of("plain")
    .add(crag(dice, [x, y, z], [ring(-0.14, 0.96), ring(0, 1), ring(0, 0)], 11), graded(MOSS, GRASS));
  for (let bush = 2; bush < radius; bush++)
    addBush(
      part.of("foliage"),
      dice,
      [x + dice.spread(radius * 0.75), y + 0.2, z + radius * 0.35],
      dice.between(0.5, 0.9),
    );
}

/** Water that arcs over an edge and thins away into mist. */
function addWaterfall(part: Part, [x, y, z]: Point, width: number, drop: number): void {
  const rows = [1, 0.6, 0.25, 0.06, 0, -0.01].map((down) =>
    [-1, -0.6, 0.6, 1].map(
      (side): Point => [
        x + (side * width * (1 + down * 0.7)) / 2,
        y + 0.1 - Math.max(0, down) * drop,
        down < 0 ? z - 2 : z + Math.sqrt(down),
      ],
    ),
  );
  const alpha = (at: { x: number }, rise: number): number =>
    MathUtils.lerp(0, 0.95, Math.sqrt(rise)) *
    (Math.abs(at.x - x) > width * (0.41 + 0.28 * (1 - rise)) ? 0.3 : 1);
  part.of("waterfall").add(sheet(rows), graded(0xffffff, 0xa8e0ff), alpha);
}

function addAqueduct(part: Part, dice: Dice, [x, y, z]: Point, spans: number): void {
  const stone = part.of("plain");
  for (let pier = 0; pier <= spans; pier++) {
    stone.add(block([x + pier * 3, y, z], [0.8, 3, 0.9]), new Color(OLD_STONE));
    addArch(stone, dice, [x + pier * 3 + 1.5, y + 3, z], 1.5, 6, pier === spans ? [0, 1, 2, 3] : []);
  }
  stone.add(block([x + spans * 1.5, y + 4.7, z], [spans * 3 - 0.6, 0.6, 1.1]), OLD_STONE);
}

/** Islands in three layers behind the stage, kept to the sides so that the fight has clear sky. */
export function distantIslands(dice: Dice): Part {
  const part = new Part("distance");
  const stone = part.of("plain");
  addIslet(part, dice, [-18.5, -1.5, -19], 4);
  addTree(part, dice, [-20, -1.5, -19.5], 3.6, -0.4, LEAF, 5);
  addColumn(stone, dice, [-17, -1.5, -19], 2.6, "broken");
  addWaterfall(part, [-18.2, -1.5, -16.1], 1.1, 11);

  addIslet(part, dice, [22.5, 0.5, -30], 5.6);
  addRotunda(stone, [21.5, 0.5, -30], 2.4);
  addTree(part, dice, [26, 0.5, -30], 3.4, 0.4, BLOSSOM, 4);
  addWaterfall(part, [24.4, 0.5, -26.2], 1.4, 14);

  addIslet(part, dice, [-31, 5, -56], 8);
  addAqueduct(part, dice, [-36, 5, -56], 3);
  addWaterfall(part, [-28, 5, -50.5], 2, 20);
  addIslet(part, dice, [44, -6, -66], 8);
  addAqueduct(part, dice, [40, -6, -66], 2);
  addIslet(part, dice, [-52, -9, -62], 6);
  addRotunda(stone, [-52, -9, -62], 2.8);

  const small: [Point, number][] = [
    [[15.5, -8, -16], 2.2],
    [[17, 13, -62], 3],
    [[-12, 15, -74], 2.4],
    [[36, 12, -48], 2.6],
    [[-29, -12, -34], 2.4],
  ];
  for (const [index, [at, radius]] of small.entries()) {
    addIslet(part, dice, at, radius);
    addTree(part, dice, at, radius * 1.05, dice.spread(0.4), index % 2 ? BLOSSOM : LEAF, 1);
  }
  const pebbles: Point[] = [
    [-13, -6, -12],
    [-24, 4, -26],
    [12.5, -3.5, -11],
    [30, -6, -30],
    [14, 6, -36],
    [-20, -1, -58],
  ];
  for (const at of pebbles) addIslet(part, dice, at, dice.between(0.5, 0.9));
  return part;
}
