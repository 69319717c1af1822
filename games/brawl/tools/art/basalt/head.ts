import type { Sculpture } from "../fighter-document.ts";
import { ellipsoid } from "../mesh/shapes.ts";
import { SIDES } from "../rig/skeleton.ts";
import { hew, weathered } from "./masonry.ts";
import { CRACK, DARK_STONE, MAGMA, MOSS, PALE_STONE, PETAL, STONE } from "./palette.ts";

/** The face is a shallow prow, so that one whole eye shows from the side. This is each cheek's turn. */
const CHEEK_TURN = 0.55;

export function sculptHead(sculpture: Sculpture): void {
  const { skeleton, body, glow } = sculpture;
  const [, y, z] = skeleton.at("eyes");
  body.add(ellipsoid([0, y, z], [0.235, 0.215, 0.235], 10, 6), PALE_STONE, "head");
  body.add(
    hew([0.05, 0.042, 0.05], { round: 0, flare: -0.25 }).translate(0, y - 0.05, z + 0.24),
    STONE,
    "head",
  );
  body.add(ellipsoid([0.02, y + 0.165, z - 0.04], [0.19, 0.075, 0.2], 7, 4), MOSS, "head");

  // An underbite with two blunt tusks. Opening it shows the fire inside.
  glow.add(ellipsoid([0, y - 0.15, z + 0.04], [0.18, 0.09, 0.18], 8, 4), MAGMA, "head");
  const jaw = hew([0.245, 0.085, 0.215], { flare: 0.1, seed: 5 }).rotateX(0.16);
  body.add(jaw.translate(0, y - 0.195, z + 0.085), weathered(STONE), "jaw");
  for (const { side, sign } of SIDES) {
    const tusk = hew([0.024, 0.028, 0.022], { round: 0, flare: -0.25 });
    body.add(tusk.translate(0.165 * sign, y - 0.1, z + 0.19), PETAL, "jaw");
    sculptEye(sculpture, side, sign);
  }
}

/** The brows ride on the ear bones: ears laid back look worried, and ears forward frown. */
function sculptEye({ skeleton, body, glow }: Sculpture, side: string, sign: number): void {
  const [, y, z] = skeleton.at("eyes");
  const spot = (across: number, up: number, out: number, width: number, height: number, depth: number) =>
    ellipsoid([across * sign, up, out], [width, height, depth], 10, 4)
      .rotateY(CHEEK_TURN * sign)
      .translate(0, y, z);
  body.add(spot(0, 0.01, 0.214, 0.062, 0.012, 0.024), CRACK, "head");
  body.add(spot(0, 0.015, 0.212, 0.066, 0.074, 0.036), CRACK, "eyes");
  glow.add(spot(-0.004, 0.006, 0.23, 0.048, 0.053, 0.026), MAGMA, "eyes");
  body.add(spot(-0.008, 0.022, 0.242, 0.034, 0.042, 0.019), CRACK, "eyes");
  body.add(spot(0.008, 0.04, 0.255, 0.018, 0.02, 0.008), PETAL, "eyes");

  const brow = hew([0.08, 0.028, 0.045], { round: 0 })
    .rotateZ(-0.2 * sign)
    .translate(0.018 * sign, 0.13, 0.195);
  body.add(brow.rotateY(CHEEK_TURN * sign).translate(0, y, z), DARK_STONE, `ear${side}`);
}
