import { Color, MathUtils } from "three";
import type { Dice } from "../mesh/dice.ts";
import { box, type Point, sheet } from "../mesh/shapes.ts";
import { block, turned } from "../stage/forms.ts";
import { graded, grounded, type Sculpture } from "../stage/sculpture.ts";
import { BANNER, GILT, MOSS, OLD_STONE } from "./palette.ts";

const mossy = (stone: Color): Color => stone.clone().lerp(new Color(MOSS), 0.55);

/** A column of stacked drums. A whole one has a capital; a broken one ends in a slanted stump. */
export function addColumn(
  stone: Sculpture,
  dice: Dice,
  [x, y, z]: Point,
  height: number,
  state: "whole" | "broken",
): void {
  stone.add(block([x, y - 0.05, z], [1.05, 0.35, 1.05]), graded(mossy(new Color(OLD_STONE)), OLD_STONE));
  stone.add(
    turned(
      [x, y, z],
      [
        [0.3, 0.5],
        [0.42, 0.48],
        [0.5, 0.36],
      ],
    ),
    OLD_STONE,
  );
  const drums = Math.max(1, Math.round(height / 1.2));
  const step = (height - 0.4) / drums;
  for (let drum = 0; drum < drums; drum++) {
    const shape = turned(
      [0, 0, 0],
      [
        [0, 0.34],
        [0.06, 0.38],
        [step, 0.37],
      ],
    );
    const points = shape.getAttribute("position");
    const slant = state === "broken" && drum === drums - 1 ? Math.sign(dice.spread(1)) * 0.6 : 0;
    for (let index = 0; index < points.count; index++) {
      if (points.getY(index) > step / 2)
        points.setY(index, step + slant * (points.getX(index) - points.getZ(index) * slant));
    }
    const colour = dice.shade(OLD_STONE, 0.1);
    stone.add(
      shape.translate(x + dice.spread(0.025), y + 0.4 + drum * step, z),
      drum === 0 ? graded(mossy(colour), colour) : colour,
    );
  }
  if (state === "broken") return;
  stone.add(
    turned(
      [x, y + height, z],
      [
        [-0.32, 0.41],
        [-0.22, 0.39],
        [0, 0.56],
      ],
    ),
    GILT,
  );
  stone.add(block([x, y + height, z], [1.15, 0.24, 1.15]), OLD_STONE);
}

/** The stones of a round arch that springs from `centre`. Those numbered in `fallen`, from the right, are missing. */
export function addArch(
  stone: Sculpture,
  dice: Dice,
  centre: Point,
  radius: number,
  stones: number,
  fallen: readonly number[] = [],
): void {
  for (let index = 0; index < stones; index++) {
    if (fallen.includes(index)) continue;
    const keystone = index === (stones - 1) / 2;
    const size: Point = [
      keystone ? 1.05 : dice.between(0.66, 0.8),
      ((radius + 0.34) * Math.PI) / stones,
      keystone ? 1.05 : 0.74 + (index % 2) * 0.14,
    ];
    const voussoir = box([radius, 0, 0], size).rotateZ(((index + 0.5) / stones) * Math.PI);
    stone.add(
      voussoir.translate(...centre),
      dice.shade(keystone ? GILT : OLD_STONE).multiplyScalar(index % 2 ? 1 : 0.86),
    );
  }
}

/** What is left of a wall: `heights` gives each stretch's, in metres. */
export function addWall(masonry: Sculpture, [x, y, z]: Point, heights: readonly number[]): void {
  for (const [stretch, height] of heights.entries())
    masonry.add(
      block([x + stretch * 0.7, y, z], [0.7, height, 0.55]),
      graded(mossy(new Color(OLD_STONE)), OLD_STONE),
    );
}

/** A round temple under a dome. */
export function addRotunda(stone: Sculpture, [x, y, z]: Point, radius: number): void {
  const height = radius * 1.3;
  stone.add(
    turned(
      [x, y, z],
      [
        [-0.3, radius * 1.3],
        [0.25, radius * 1.3],
        [0.25, radius * 1.15],
        [0.5, radius * 1.15],
      ],
      12,
    ),
    grounded(OLD_STONE),
  );
  for (let column = 0; column < 10; column++) {
    const angle = ((column + 0.5) / 10) * Math.PI * 2;
    stone.add(
      turned(
        [x + Math.sin(angle) * radius * 0.9, y, z + Math.cos(angle) * radius * 0.9],
        [
          [0, radius * 0.1],
          [height, radius * 0.09],
        ],
        5,
      ),
      OLD_STONE,
    );
  }
  const scaled = (rings: [number, number][]): [number, number][] =>
    rings.map(([up, out]) => [up * radius, out * radius]);
  stone.add(
    turned(
      [x, y + height, z],
      scaled([
        [0, 0],
        [0, 1.05],
        [0.2, 1.05],
        [0.26, 1.15],
      ]),
      12,
    ),
    OLD_STONE,
  );
  stone.add(
    turned(
      [x, y + height, z],
      scaled([
        [0.26, 0.95],
        [0.6, 0.85],
        [0.9, 0.55],
        [1.05, 0.08],
        [1.5, 0],
      ]),
      12,
    ),
    graded(0x58a8a8, 0xa8e0d0),
  );
}

/** A swallow-tailed banner with a gilt border and lozenge. */
export function addBanner(cloth: Sculpture, [x, y, z]: Point, length: number): void {
  const at = (across: number, down: number, proud = 0): Point => [
    x + across * 0.42,
    y - down * length,
    z + proud,
  ];
  const held = (point: { y: number }): number => 1 - (y - point.y) / length;
  const strip = (edges: number[]): ReturnType<typeof sheet> =>
    sheet(
      [1, 0.8, 0.6, 0.4, 0.2, 0].map((down) =>
        edges.map((across) => at(across, down * MathUtils.lerp(0.84, 1, Math.abs(across)))),
      ),
    );
  cloth.add(strip([-0.8, 0, 0.8]), BANNER, held);
  for (const edges of [
    [-1, -0.8],
    [0.8, 1],
  ])
    cloth.add(strip(edges), GILT, held);
  cloth.add(
    sheet([
      [at(0, 0.52, 0.04), at(0.5, 0.37, 0.04)],
      [at(-0.5, 0.37, 0.04), at(0, 0.22, 0.04)],
    ]),
    GILT,
    held,
  );
  cloth.add(box([x, y, z], [1.1, 0.08, 0.08]), GILT);
}
