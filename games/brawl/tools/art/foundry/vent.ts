import { MathUtils } from "three";
import { lathe, type Point, sheet } from "../mesh/shapes.ts";
import { graded, Part } from "../stage/sculpture.ts";
import type { StageDesign } from "../stage/stage-files.ts";
import { EMBER, FLAME } from "./palette.ts";

const GONE: Point = [0, 0, 0];

function vent(): Part {
  // The warning marks out the whole column that will burn.
  const warning = new Part("ventWarning");
  warning.of("beam").add(
    lathe(
      [
        [0, 0.75],
        [1.2, 0.72],
        [4.6, 0.7],
      ],
      12,
    ),
    EMBER,
    (_, rise) => (rise === 0 ? 0.55 : 0.16 - rise * 0.12),
  );
  const ring = lathe(
    [
      [0.05, 1.05],
      [0.09, 0.8],
    ],
    16,
  );
  warning.of("beam").add(ring, FLAME);
  const sign = new Part("ventSign");
  for (const y of [1.5, 2.1, 2.7]) {
    const chevron = [0, 0.24].map((up) =>
      [-1, 0, 1].map((side): Point => [side * 0.45, y + up - Math.abs(side) * 0.34, 0.8]),
    );
    sign.of("beam").add(sheet(chevron), FLAME, () => 1.3 - y * 0.35);
  }
  const fire = new Part("ventFire");
  fire.of("flame").add(
    lathe(
      [
        [0, 0.55],
        [0.6, 0.85],
        [2.6, 0.85],
        [4.2, 0.8],
        [5.6, 0.2],
      ],
      10,
    ),
    graded(EMBER, 0xd02808),
    (_, rise) => 0.95 - rise ** 2 * 0.75,
  );
  fire.of("flame").add(
    lathe(
      [
        [0, 0.3],
        [0.6, 0.5],
        [2.6, 0.45],
        [4.6, 0.1],
      ],
      8,
    ).translate(0, 0, 0.45),
    graded(0xfff0c0, FLAME),
    (_, rise) => 1 - rise * 0.7,
  );
  const part = new Part("vent");
  part.children.push(warning, sign, fire);
  return part;
}

export const foundryThings: NonNullable<StageDesign["things"]> = {
  parts: () => [vent()],
  clips: {
    "vent.warn": {
      ticks: 90,
      at(progress) {
        const beat = 1 + 0.14 * Math.sin(progress * (1 + progress) * 20);
        const simmer = 0.08 + 0.12 * progress;
        return {
          ventWarning: [beat, Math.min(1, progress * 6), beat],
          ventSign: [beat, beat, 1],
          ventFire: [0.7, simmer, 0.7],
        };
      },
    },
    "vent.erupt": {
      ticks: 45,
      at(progress) {
        const width = 1 - 0.8 * MathUtils.smoothstep(progress, 0.85, 1);
        return {
          ventWarning: GONE,
          ventSign: GONE,
          ventFire: [width, Math.min(1, 0.5 + progress * 10), width],
        };
      },
    },
  },
};
