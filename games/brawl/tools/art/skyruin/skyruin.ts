import { Dice } from "../mesh/dice.ts";
import { lathe } from "../mesh/shapes.ts";
import { backLand, block, crag, lump, rod } from "../stage/forms.ts";
import type { StageLayout } from "../stage/layout.ts";
import { ashlar, grass, ripples, rock, runes } from "../stage/patterns.ts";
import { graded, grounded, Part } from "../stage/sculpture.ts";
import type { StageDesign } from "../stage/stage-files.ts";
import { distantIslands } from "./distance.ts";
import { addBush, addCrystals, addTree, addTuft, addVine } from "./growth.ts";
import { BLOSSOM, CRYSTAL, DEEP_CRYSTAL, GILT, LEAF, OLD_STONE } from "./palette.ts";
import { addPlatform } from "./platform.ts";
import { addArch, addBanner, addColumn, addWall } from "./ruins.ts";

const TEMPLE_Z = -6.4;

function addTemple(part: Part, dice: Dice): void {
  const [stone, masonry] = [part.of("plain"), part.of("masonry")];
  for (let step = 0; step < 3; step++)
    masonry.add(
      block([0, step * 0.2, TEMPLE_Z], [8.6 - step * 0.8, 0.2, 4 - step * 0.8]),
      grounded(OLD_STONE),
    );
  for (const side of [-1, 1]) {
    addColumn(stone, dice, [side * 2.7, 0.6, TEMPLE_Z], 4.6, "whole");
    addBanner(part.of("foliage"), [side * 2.7, 4.75, TEMPLE_Z + 0.6], 2.2);
    addVine(part.of("foliage"), dice, [side * 2.15, 6.9, TEMPLE_Z + 0.5], 1.4 + side * 0.4);
  }
  addArch(stone, dice, [0, 5.4, TEMPLE_Z], 2.7, 15);
  for (const [x, y] of [
    [-2.5, 7],
    [-2, 7.7],
    [-1.4, 8.15],
    [2.8, 6.3],
    [2.3, 7.3],
  ] as const)
    addBush(part.of("foliage"), dice, [x, y, TEMPLE_Z + 0.2], 0.45);
  addColumn(stone, dice, [-5.2, 0, TEMPLE_Z - 0.6], 3.9, "whole");
  stone.add(block([-4.2, 4.14, TEMPLE_Z - 0.6], [3.2, 0.5, 0.8]), grounded(OLD_STONE));
  addColumn(stone, dice, [5.1, 0, TEMPLE_Z - 0.4], 2.7, "broken");
  addColumn(stone, dice, [7.1, 0, -3.1], 1.1, "broken");
  stone.add(rod([2.9, 0.33, -3.2], [4.3, 0.33, -3.9], 0.37, 8), grounded(OLD_STONE));
  addWall(masonry, [-7, 0, -5.2], [0.7, 1.4, 1.75, 1.05]);
  addWall(masonry, [4.2, 0, -7.6], [1.75, 1.4, 1.4, 0.7]);
  stone.add(
    lathe(
      [
        [0.6, 0.75],
        [0.8, 0.5],
        [1.15, 0.45],
        [1.35, 0.8],
        [1.35, 0],
      ],
      8,
    ).translate(0, 0, TEMPLE_Z),
    graded(OLD_STONE, GILT),
  );
}

/** The crystal that keeps the island aloft. */
function heart(dice: Dice): Part {
  const part = new Part("heart", [0, 2.7, TEMPLE_Z]);
  part.of("crystal").add(
    lathe(
      [
        [-0.95, 0],
        [-0.15, 0.42],
        [0.25, 0.42],
        [0.95, 0],
      ],
      6,
    ),
    (_, rise) => dice.shade(rise > 0.5 ? CRYSTAL : DEEP_CRYSTAL, 0.4),
  );
  return part;
}

function backdrop(dice: Dice, { depth, platforms }: StageLayout): Part {
  const part = new Part("scenery");
  const foliage = part.of("foliage");
  const strata = [
    [0.5, 0.99],
    [1.6, 0.88],
    [3, 0.7],
    [4.6, 0.42],
    [7, 0.05],
  ] as const;
  part
    .of("land")
    .add(backLand(dice, 8.2, depth.back, 7, strata), (at) => (at.y < -0.1 ? 0xa8a0b8 : 0xffffff));
  for (const [x, drop] of [
    [-5.6, 4.6],
    [-3.6, 6.4],
    [3.2, 7],
    [5.4, 5],
    [0.4, 8],
  ] as const) {
    part.of("land").add(
      crag(
        dice,
        [x, 0, -3.9],
        [
          [-drop, 0],
          [-drop * 0.75, 0.7],
          [-drop * 0.45, 1.3],
          [-0.8, 1.5],
        ],
        6,
      ),
      graded(0x8888c0, 0xb8b0c0),
    );
  }
  for (const platform of platforms) addPlatform(part, platform);
  addTemple(part, dice);
  addTree(part, dice, [-7, 0, -4.2], 5, -1.1, BLOSSOM, 11);
  addTree(part, dice, [6.9, 0, -5], 4.3, 1.1, LEAF, 11);
  addCrystals(part.of("crystal"), dice, [-7.5, 0, -2.8], 0.95);
  addCrystals(part.of("crystal"), dice, [5.9, 0, -3.2], 0.7);
  for (const x of [-6.3, -5.4, -4.6, 4.7, 5.6, 6.6, 7.4]) {
    addBush(foliage, dice, [x, 0.2, -4.4 + dice.spread(0.4)], dice.between(0.5, 0.7));
    addBush(foliage, dice, [x + 0.4, 0.1, -3.7], 0.34, x < 0 ? LEAF : BLOSSOM);
  }
  for (const x of [-4, -2.4, 1.9])
    part.of("plain").add(lump(dice, [x, 0.08, -3.2], [0.34, 0.24, 0.3]), grounded(OLD_STONE));
  for (let tuft = 0; tuft < 50; tuft++)
    addTuft(foliage, dice, [dice.spread(7.6), 0, dice.between(-4.2, -2.4)]);
  return part;
}

function trim(dice: Dice, { depth }: StageLayout): Part {
  const part = new Part("trim");
  for (let tuft = 0; tuft < 26; tuft++)
    addTuft(part.of("foliage"), dice, [
      (tuft % 2 ? 1 : -1) * dice.between(4.7, 8.2),
      0,
      dice.between(-2.1, -0.6),
    ]);
  for (const x of [-6.1, -5.7, -4.7, -2.2, 1.4, 1.75, 4.8, 5.9])
    addVine(part.of("foliage"), dice, [x, -0.12, depth.front + 0.03], dice.between(0.7, 1.3));
  return part;
}

/** A ruined temple on a floating island. */
export const skyRuin: StageDesign = {
  model: (layout) => [
    backdrop(new Dice(11), layout),
    heart(new Dice(3)),
    trim(new Dice(5), layout),
    distantIslands(new Dice(23)),
  ],
  pictures: {
    rock: { pattern: rock, pixels: 256, relief: true },
    ashlar: { pattern: ashlar, pixels: 256, relief: true },
    runes: { pattern: runes, pixels: 256, relief: true },
    grass: { pattern: grass, pixels: 128 },
    ripples: { pattern: ripples, pixels: 64 },
  },
};
