import { Dice } from "../mesh/dice.ts";
import { box, lathe } from "../mesh/shapes.ts";
import { backLand, block, boss, lump, rod, turned } from "../stage/forms.ts";
import type { StageLayout } from "../stage/layout.ts";
import { ashlar, plates, ripples, rock } from "../stage/patterns.ts";
import { grounded, Part } from "../stage/sculpture.ts";
import type { StageDesign } from "../stage/stage-files.ts";
import { cavern } from "./cavern.ts";
import { BASALT, BRASS, COPPER, DARK_IRON, EMBER, FLAME } from "./palette.ts";
import { addGantry, addLift } from "./platforms.ts";
import { foundryThings } from "./vent.ts";
import { addAnvil, addBrazier, addFurnace, addLadle, addPipe, gear } from "./works.ts";

/** As in stage.lua. */
const VENT_XS = [-3.75, 0, 3.75];

/** The firebox on the core, with a flue up to each vent. */
function addFirebox(part: Part, front: number): void {
  const [metal, glow] = [part.of("metal"), part.of("glow")];
  const z = front - 0.1;
  for (const x of VENT_XS) {
    const size = x === 0 ? 1 : 0.62;
    const y = -1.85 - size;
    metal.add(
      lathe(
        [
          [0, size * 1.15],
          [0.3, size * 1.1],
          [0.3, size * 0.85],
          [0.1, size * 0.8],
        ],
        12,
      )
        .rotateX(Math.PI / 2)
        .translate(x, y, z),
      BRASS,
    );
    glow.add(boss([x, y, z], [[0.16, size * 0.86]], 12), (at) =>
      Math.hypot(at.x - x, at.y - y) < 0.2 ? FLAME : 0xc03008,
    );
    for (const bar of [-0.42, 0, 0.42])
      metal.add(box([x + bar * size, y, z + 0.22], [0.12 * size, size * 1.6, 0.08]), DARK_IRON);
  }
  for (const side of [-1, 1])
    addPipe(
      metal,
      [
        [side * 0.9, -2.85, z + 0.1],
        [side * 2.2, -2.85, z + 0.1],
        [side * 2.2, -8, z + 0.1],
      ],
      0.17,
      COPPER,
    );
}

function works(dice: Dice, { depth, platforms }: StageLayout): Part {
  const part = new Part("scenery");
  const metal = part.of("metal");
  part.of("land").add(
    backLand(dice, 10, depth.back, 9, [
      [0.6, 0.99],
      [2, 0.86],
      [4.5, 0.66],
      [6.5, 0.68],
      [9, 0.8],
    ]),
    (at) => (at.y < -6 ? 0xff9060 : at.y < -0.1 ? 0xb0a0b0 : 0xffffff),
  );
  addFurnace(part);
  addFirebox(part, depth.front);
  addLadle(part, [8.4, 4.2, -6.4]);
  addAnvil(metal, [-5.2, 0, -3.6]);
  for (const side of [-1, 1]) addBrazier(part, [side * 9.2, 0, -2.9]);
  metal.add(block([-7, 0, -7.7], [0.9, 3.2, 0.5]), grounded(DARK_IRON));
  metal.add(rod([-7, 2.6, -7.7], [-4.6, 5.35, -7.7], 0.3), DARK_IRON);
  for (let coal = 0; coal < 9; coal++)
    part
      .of("plain")
      .add(
        lump(
          dice,
          [3.6 + dice.spread(0.8), dice.between(0.05, 0.3), -3.9 + dice.spread(0.4)],
          [0.4, 0.34, 0.4],
        ),
        grounded(BASALT),
      );
  for (const [x, y] of [
    [-3.2, 0],
    [-2.7, 0],
    [-2.95, 0.18],
  ] as const)
    metal.add(block([x, y, -3.3], [0.42, 0.18, 0.7]), BRASS);
  for (const platform of platforms) if (!platform.node) addGantry(metal, platform, depth.back);
  return part;
}

/** The vents' grilles, which go with the crust. */
function grilles(): Part {
  const part = new Part("trim");
  for (const x of VENT_XS) {
    part.of("metal").add(
      lathe(
        [
          [-0.02, 0.86],
          [0.05, 0.8],
          [0.05, 0.66],
          [0, 0.64],
        ],
        12,
      ).translate(x, 0, 0),
      BRASS,
    );
    const coals = turned(
      [x, 0, 0],
      [
        [-0.02, 0.86],
        [0.02, 0.66],
      ],
      12,
    );
    part.of("glow").add(coals, (at) => (Math.hypot(at.x - x, at.z) < 0.2 ? EMBER : 0x300400));
  }
  return part;
}

/** A forge on a stack in a lake of lava. */
export const foundry: StageDesign = {
  model(layout) {
    const lifts = layout.platforms.flatMap((platform) => {
      if (!platform.node) return [];
      const lift = new Part(platform.node);
      addLift(lift.of("metal"), platform);
      return lift;
    });
    const gears = [
      gear("greatGear", [-7, 2.6, -7.2], 18, COPPER),
      gear("smallGear", [-4.6, 5.35, -7.2], 9, BRASS),
    ];
    return [works(new Dice(5), layout), grilles(), ...lifts, ...gears, cavern(new Dice(9))];
  },
  pictures: {
    rock: { pattern: rock, pixels: 256, relief: true },
    ashlar: { pattern: ashlar, pixels: 256, relief: true },
    plates: { pattern: plates, pixels: 256, relief: true },
    ripples: { pattern: ripples, pixels: 128 },
  },
  things: foundryThings,
};
