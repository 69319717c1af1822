import { TorusGeometry } from "three";
import { Dice } from "../mesh/dice.ts";
import { type Point, sheet } from "../mesh/shapes.ts";
import { block, boss, lump, ribbon, rod, slack, turned } from "../stage/forms.ts";
import type { StageLayout } from "../stage/layout.ts";
import { ashlar, planks, plates, ripples, rock } from "../stage/patterns.ts";
import { graded, grounded, Part } from "../stage/sculpture.ts";
import type { StageDesign } from "../stage/stage-files.ts";
import { addHouse, addLampPost } from "./buildings.ts";
import { addCrane, addStaging, ferry } from "./crane.ts";
import { offing } from "./offing.ts";
import { CRANE, IRON, LAMP, ROPE, SAIL, SIGNAL_RED, TARRED, TIMBER, WHITEWASH } from "./palette.ts";
import { harbourThings } from "./wave.ts";

function addBarrel(part: Part, at: Point): void {
  part.of("plain").add(
    turned(at, [
      [0, 0.28],
      [0.28, 0.36],
      [0.56, 0.36],
      [0.84, 0.28],
    ]),
    grounded(0xb07c54),
  );
  for (const y of [0.2, 0.58])
    part.of("plain").add(
      turned(at, [
        [y, 0.365],
        [y + 0.06, 0.365],
      ]),
      IRON,
    );
}

/** Pennants and small lanterns in turn, on a slack line. */
function addBunting(part: Part, from: Point, to: Point, spans: number): void {
  const points = slack(from, to, 0.8, spans);
  part.of("cloth").add(ribbon(points, [0, 0.035, 0]), TARRED);
  for (const [index, [x, y, z]] of points.slice(1, -1).entries()) {
    const tip: Point = [x, y - 0.45, z];
    if (index % 3 === 1)
      part.of("glow").add(
        turned(
          [x, y - 0.24, z],
          [
            [0, 0.04],
            [0.1, 0.1],
            [0.22, 0.04],
          ],
          5,
        ),
        LAMP,
      );
    else
      part.of("cloth").add(
        sheet([
          [tip, tip],
          [
            [x - 0.17, y, z],
            [x + 0.17, y, z],
          ],
        ]),
        [SIGNAL_RED, SAIL, CRANE, SAIL][index % 4] ?? SAIL,
        (_, rise) => rise,
      );
  }
}

function quayside(dice: Dice, { depth, platforms }: StageLayout): Part {
  const part = new Part("scenery");
  const [plain, timber] = [part.of("plain"), part.of("timber")];
  const wet = graded(0x587880, 0xffffff);
  part.of("land").add(block([0, -8, depth.back - 1.4], [17.4, 8, 2.8]), wet);
  for (const side of [-1, 1]) {
    // A jetty on piles carries the houses at each end.
    timber.add(block([side * 10.9, -0.3, depth.back - 3], [4.4, 0.3, 6]), TIMBER);
    timber.add(block([side * 7.6, -0.3, depth.back - 4.4], [2.2, 0.3, 3.2]), TIMBER);
    for (const z of [depth.back - 0.4, depth.back - 5]) {
      for (const x of [10.4, 12.7])
        plain.add(rod([side * x, -7.5, z], [side * x, -0.2, z], 0.2, 6), graded(0x203838, TIMBER));
      for (const [a, b] of [
        [10.4, 12.7],
        [12.7, 10.4],
      ] as const)
        plain.add(rod([side * a, -4, z], [side * b, -1, z], 0.09), TARRED);
    }
    addHouse(part, dice, [side * 11.3, 0, -6.4], 2.9, side < 0 ? 1 : 2, true);
    addHouse(part, dice, [side * 8.3, 0, -6.9], 2.5, side < 0 ? 2 : 1, true);
    addLampPost(part, [side * 12.6, 0, -2.7], 2.6);
    addLampPost(part, [side * 2.9, 0, -4.6], 2.3);
    for (const at of [
      [11.2, 0, -3.2],
      [11.9, 0, -3.6],
      [7.9, 0, -4],
    ] as const)
      addBarrel(part, [side * at[0], at[1], at[2]]);
  }
  for (let post = -4; post <= 4; post++) {
    const top: Point = [post * 1.45, 0.75, -4.85];
    plain.add(
      turned(
        [top[0], 0, top[2]],
        [
          [0, 0.09],
          [0.85, 0.08],
        ],
        5,
      ),
      grounded(TIMBER),
    );
    if (post < 4) plain.add(ribbon(slack(top, [top[0] + 1.45, top[1], top[2]], 0.22, 4), [0, 0.05, 0]), ROPE);
  }
  for (const x of [-1.6, -1.1, -1.35])
    plain.add(lump(dice, [x, x === -1.35 ? 0.5 : 0.2, -3.4], [0.38, 0.26, 0.32], 1), grounded(ROPE));
  addCrane(part);
  addBunting(part, [-6.3, 7.2, -3.2], [6.3, 7.2, -3.2], 22);
  for (const platform of platforms) if (!platform.node) addStaging(part, platform, depth.back);

  // Fenders and mooring rings on the sea wall.
  for (const x of [-6.6, -2.2, 2.2, 6.6])
    timber.add(block([x, -7.5, depth.front], [0.42, 5.6, 0.3]), graded(0x203838, TIMBER));
  for (const x of [-4.4, 0, 4.4]) {
    plain.add(
      boss(
        [x, -2.6, depth.front],
        [
          [0, 0.2],
          [0.14, 0.14],
        ],
        6,
      ),
      0xc89448,
    );
    plain.add(new TorusGeometry(0.3, 0.055, 4, 10).translate(x, -2.9, depth.front + 0.1), 0xc89448);
  }
  return part;
}

function trim({ depth }: StageLayout): Part {
  const part = new Part("trim");
  for (const x of [-12.4, -8, -2.2, 2.2, 8, 12.4])
    part.of("plain").add(
      turned(
        [x, 0, -1.9],
        [
          [0, 0.2],
          [0.3, 0.14],
          [0.36, 0.24],
          [0.48, 0.18],
        ],
      ),
      IRON,
    );
  for (const x of [-6.6, 6.6]) {
    const buoy = new TorusGeometry(0.3, 0.1, 5, 16).translate(x, -0.8, depth.front + 0.04);
    part
      .of("plain")
      .add(buoy, (at) =>
        Math.abs(Math.abs(at.x - x) - Math.abs(at.y + 0.8)) < 0.17 ? WHITEWASH : SIGNAL_RED,
      );
  }
  return part;
}

/** A stone quay with a pier at each end, under a gantry crane. */
export const harbour: StageDesign = {
  model(layout) {
    const ferries = layout.platforms.flatMap((platform) =>
      platform.node ? ferry(platform.node, platform) : [],
    );
    return [quayside(new Dice(8), layout), trim(layout), ...ferries, ...offing(new Dice(2))];
  },
  pictures: {
    rock: { pattern: rock, pixels: 128, relief: true },
    ashlar: { pattern: ashlar, pixels: 256, relief: true },
    planks: { pattern: planks, pixels: 256, relief: true },
    plates: { pattern: plates, pixels: 256, relief: true },
    ripples: { pattern: ripples, pixels: 128 },
  },
  things: harbourThings,
};
