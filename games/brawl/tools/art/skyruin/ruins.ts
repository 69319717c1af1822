import { MathUtils } from "three";
import type { Dice } from "../mesh/dice.ts";
import { box, lathe, type Point, sheet } from "../mesh/shapes.ts";
import type { Surface } from "../mesh/surface.ts";
import { BANNER, BARK, GILT, MOSS, OLD_STONE } from "./palette.ts";

/** A column of stacked drums. A whole one has a capital; a broken one ends in a slanted, mossy stump. */
export function addColumn(
  surface: Surface,
  dice: Dice,
  [x, y, z]: Point,
  height: number,
  state: "whole" | "broken",
): void {
  surface.add(box([x, y + 0.12, z], [1.05, 0.3, 1.05]), dice.shade(OLD_STONE));
  surface.add(
    lathe(
      [
        [0.27, 0.5],
        [0.4, 0.47],
        [0.48, 0.36],
      ],
      8,
    ).translate(x, y, z),
    dice.shade(OLD_STONE),
  );
  const drums = Math.max(1, Math.round(height / 0.95));
  const step = (height - 0.4) / drums;
  for (let drum = 0; drum < drums; drum++) {
    const snapped = state === "broken" && drum === drums - 1;
    const shape = lathe(
      [
        [0, 0.34],
        [0.05, 0.38],
        [step - 0.04, 0.37],
        [step, snapped ? 0.36 : 0.33],
        [step, 0],
      ],
      8,
    );
    const points = shape.getAttribute("position");
    const slant = snapped ? Math.sign(dice.spread(1)) * 0.7 : 0;
    for (let index = 0; index < points.count; index++) {
      if (points.getY(index) > step / 2)
        points.setY(index, points.getY(index) + slant * (points.getX(index) - points.getZ(index) * slant));
    }
    const stone = dice.shade(OLD_STONE, 0.13);
    shape.translate(x + dice.spread(0.025), y + 0.4 + drum * step, z);
    surface.add(shape, (_, normal) => (snapped && normal.y > 0.6 ? MOSS : stone));
  }
  if (state === "broken") return;
  surface.add(
    lathe(
      [
        [-0.25, 0.36],
        [0, 0.54],
      ],
      8,
    ).translate(x, y + height, z),
    GILT,
  );
  surface.add(box([x, y + height + 0.12, z], [1.1, 0.24, 1.1]), dice.shade(OLD_STONE));
}

/** A round arch on two columns. The stones numbered in `fallen`, from the right, are missing. */
export function addArch(
  surface: Surface,
  dice: Dice,
  [x, y, z]: Point,
  radius: number,
  height: number,
  fallen: number[],
): void {
  const stones = 13;
  for (const sign of [-1, 1]) addColumn(surface, dice, [x + sign * radius, y, z], height, "whole");
  for (let stone = 0; stone < stones; stone++) {
    if (fallen.includes(stone)) continue;
    const keystone = stone === (stones - 1) / 2;
    const size: Point = [
      keystone ? 1 : dice.between(0.62, 0.76),
      ((radius + 0.36) * Math.PI) / stones,
      keystone ? 1 : 0.72 + (stone % 2) * 0.16,
    ];
    const block = box([radius, 0, 0], size).rotateZ(((stone + 0.5) / stones) * Math.PI);
    const colour = dice.shade(keystone ? GILT : OLD_STONE).multiplyScalar(stone % 2 ? 1 : 0.8);
    surface.add(block.translate(x, y + height + 0.2, z), (_, normal) =>
      normal.y > 0.8 && !keystone ? MOSS : colour,
    );
  }
}

/** What is left of a wall: `courses` gives the height of each stretch, in blocks. */
export function addWall(surface: Surface, dice: Dice, [x, y, z]: Point, courses: number[]): void {
  for (const [stretch, count] of courses.entries()) {
    for (let course = 0; course < count; course++) {
      const centre: Point = [
        x + stretch * 0.72 + (course % 2) * 0.24,
        y + 0.17 + course * 0.38,
        z + dice.spread(0.05),
      ];
      const colour = dice.shade(OLD_STONE, 0.2).multiplyScalar(0.85);
      surface.add(box(centre, [0.72, 0.38, 0.5]), (_, normal) => (normal.y > 0.5 ? MOSS : colour));
    }
  }
}

/** A swallow-tailed banner with a gilt border and lozenge, hanging from a rod. */
export function addBanner(surface: Surface, [x, y, z]: Point, length: number): void {
  const cloth = (across: number, down: number, proud = 0): Point => [
    x + across * 0.42 + down * down * 0.14,
    y - down * length,
    z + Math.sin(down * 6 + across) * 0.07 * down + proud,
  ];
  const strip = (edges: number[]) =>
    sheet(
      [1, 0.8, 0.6, 0.4, 0.2, 0].map((down) =>
        edges.map((across) => cloth(across, down * MathUtils.lerp(0.84, 1, Math.abs(across)))),
      ),
    );
  surface.add(strip([-0.8, 0, 0.8]), BANNER);
  surface.add(strip([-1, -0.8]), GILT);
  surface.add(strip([0.8, 1]), GILT);
  surface.add(
    sheet([
      [cloth(0, 0.52, 0.05), cloth(0.5, 0.37, 0.05)],
      [cloth(-0.5, 0.37, 0.05), cloth(0, 0.22, 0.05)],
    ]),
    GILT,
  );
  surface.add(box([x, y, z], [1.1, 0.08, 0.08]), BARK);
}
