import type { BufferGeometry } from "three";
import type { Sculpture } from "../fighter-document.ts";
import { ellipsoid, lathe, type Point } from "../mesh/shapes.ts";
import { REST_ARM_SPREAD, SIDES } from "../rig/skeleton.ts";
import { hew, trace, weathered } from "./masonry.ts";
import { DARK_STONE, HOT_MAGMA, MAGMA, MOSS, PAINT, PALE_STONE, STONE } from "./palette.ts";

export function sculptLimbs(sculpture: Sculpture): void {
  for (const { side, sign } of SIDES) {
    sculptArm(sculpture, side, sign);
    sculptLeg(sculpture, side, sign);
  }
}

/** The hand's bone is the middle of the fist, where a hitbox belongs. A stretched arm bares its molten core. */
function sculptArm({ skeleton, body, team, glow }: Sculpture, side: string, sign: number): void {
  const [upperArm, forearm, hand] = [`upperArm${side}`, `forearm${side}`, `hand${side}`];
  /** Parts are built hanging straight down from their bone. */
  const on = (bone: string, part: BufferGeometry) =>
    part.rotateZ(REST_ARM_SPREAD * sign).translate(...skeleton.at(bone));
  const core = lathe(
    [
      [-0.95, 0.15],
      [-0.75, 0.15],
      [-0.52, 0.125],
      [-0.3, 0.115],
      [0, 0.115],
    ],
    6,
  );
  glow.add(on(upperArm, core), MAGMA, skeleton.along(upperArm, forearm, hand));

  const [x, y, z] = skeleton.at(upperArm);
  const boulder = hew([0.27, 0.23, 0.29], { round: 0.28, seed: 7 + sign }).translate(
    x + 0.04 * sign,
    y + 0.03,
    z,
  );
  body.add(boulder, weathered(STONE), "chest");
  body.add(ellipsoid([x, y + 0.225, z - 0.02], [0.24, 0.08, 0.24], 7, 4), MOSS, "chest");
  body.add(ellipsoid([x + 0.16 * sign, y + 0.17, z - 0.09], [0.12, 0.09, 0.13], 6, 4), MOSS, "chest");
  const rune = (
    [
      [0.08, -0.11],
      [-0.08, 0],
      [0.08, 0.11],
    ] as const
  ).map(([up, forward]): Point => [x, y + up, z + forward]);
  for (const stroke of trace(boulder, [sign, 0, 0], 0.075, rune)) team.add(stroke, PAINT, "chest");
  body.add(on(upperArm, hew([0.15, 0.17, 0.16], { round: 0 }).translate(0, -0.27, 0)), DARK_STONE, upperArm);

  const cuff = hew([0.225, 0.21, 0.235], { flare: -0.14, round: 0.22, seed: 11 }).translate(0, -0.09, 0);
  const lozenge = ellipsoid([0.225 * sign, -0.09, 0], [0.04, 0.11, 0.08], 4, 2);
  glow.add(on(forearm, lozenge), HOT_MAGMA, forearm);
  team.add(on(forearm, cuff), PAINT, forearm);

  body.add(on(hand, hew([0.22, 0.18, 0.255], { round: 0.2, seed: 13 }).translate(0, -0.01, 0)), STONE, hand);
  for (const finger of [-1, 0, 1]) {
    const knuckle = hew([0.185, 0.1, 0.078], { round: 0, flare: 0.1 });
    body.add(
      on(hand, knuckle.translate(0.015 * sign, -0.18 + 0.025 * Math.abs(finger), finger * 0.155)),
      PALE_STONE,
      hand,
    );
  }
  body.add(
    on(hand, hew([0.085, 0.13, 0.075], { round: 0 }).translate(-0.1 * sign, -0.06, 0.27)),
    PALE_STONE,
    hand,
  );
}

function sculptLeg({ skeleton, body, glow }: Sculpture, side: string, sign: number): void {
  const [thigh, shin, foot] = [`thigh${side}`, `shin${side}`, `foot${side}`];
  const [x, hipY] = skeleton.at(thigh);
  const core = lathe(
    [0.15, 0.3, 0.45, hipY].map((y) => [y, 0.125]),
    6,
  );
  glow.add(core.translate(x, 0, 0), MAGMA, skeleton.along(thigh, shin, foot));
  body.add(hew([0.16, 0.13, 0.17], { round: 0 }).translate(x, 0.57, 0), DARK_STONE, thigh);
  body.add(hew([0.19, 0.14, 0.2], { flare: -0.08, seed: 17 }).translate(x, 0.32, 0.01), STONE, shin);
  body.add(
    hew([0.21, 0.095, 0.26], { flare: -0.08, round: 0.16, seed: 19 }).translate(x, 0.095, 0.05),
    DARK_STONE,
    foot,
  );
  for (const toe of [-1, 1]) {
    const block = hew([0.08, 0.065, 0.08], { round: 0, flare: -0.12 });
    body.add(block.translate(x + toe * 0.088 * sign, 0.065, 0.31), PALE_STONE, foot);
  }
}
