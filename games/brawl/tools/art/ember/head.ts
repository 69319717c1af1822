import { type BufferGeometry, MathUtils } from "three";
import type { Sculpture } from "../fighter-document.ts";
import { aim, ellipsoid, lathe, type Point, sheet, spike } from "../mesh/shapes.ts";
import { SIDES } from "../rig/skeleton.ts";
import { CREAM, FUR, GOLD, IRIS, MOUTH, SOOT, WHITE } from "./palette.ts";

const SKULL: Point = [0.215, 0.185, 0.205];

/** A place on the skull: degrees round from the nose, and degrees up. */
type Bearing = readonly [round: number, up: number];

const EYE: Bearing[] = [
  [24, -3],
  [38, -9],
  [56, -9],
  [70, -1],
  [76, 13],
  [74, 29],
  [56, 27],
  [40, 21],
  [26, 12],
];
const LASHES: Bearing[] = [
  [20, -4],
  [37, -12],
  [57, -12],
  [73, -3],
  [81, 13],
  [88, 37],
  [56, 34],
  [38, 27],
  [21, 15],
];
const SHUT_EYE: Bearing[] = [
  [26, 4],
  [48, 2],
  [62, 6],
  [74, 16],
  [60, 14],
  [46, 10],
];

export function sculptHead(sculpture: Sculpture): void {
  const { skeleton, body } = sculpture;
  const centre = skeleton.at("eyes");
  body.add(
    ellipsoid(centre, SKULL, 16, 12),
    ({ y, z }) => (y < centre[1] - 0.048 && z > -0.06 ? CREAM : FUR),
    "head",
  );

  const muzzle = lathe(
    [
      [0, 0.115, 0.07],
      [0.09, 0.085, 0.056],
      [0.17, 0.052, 0.04],
      [0.215, 0.034, 0.028],
      [0.225, 0],
    ],
    12,
  );
  body.add(
    aim(muzzle, [0, 1.185, 0.13], [0, 1.195, 0.36]),
    (_, normal) => (normal.y > 0.4 ? FUR : CREAM),
    "head",
  );
  body.add(ellipsoid([0, 1.212, 0.352], [0.036, 0.028, 0.03], 8, 5), SOOT, "head");
  const jaw = lathe(
    [
      [0, 0.085, 0.045],
      [0.11, 0.058, 0.034],
      [0.18, 0.03, 0.02],
      [0.195, 0],
    ],
    8,
  );
  body.add(
    aim(jaw, [0, 1.12, 0.11], [0, 1.152, 0.3]),
    (_, normal) => (normal.y > 0.3 ? MOUTH : CREAM),
    "jaw",
  );

  body.add(spike([0, 1.36, 0.16], [0, 1.49, 0.13], 0.036), GOLD, "head");
  body.add(spike([0, 1.37, 0.13], [0, 1.53, 0.03], 0.048), GOLD, "head");
  body.add(spike([0, 1.37, 0.04], [0, 1.47, -0.15], 0.055), FUR, "head");
  body.add(spike([0, 1.29, -0.11], [0, 1.31, -0.3], 0.07), FUR, "head");
  body.add(spike([0, 1.22, -0.11], [0, 1.18, -0.28], 0.065), FUR, "head");

  for (const { side, sign } of SIDES) {
    body.add(spike([0.14 * sign, 1.17, 0.06], [0.29 * sign, 1.19, -0.11], 0.058), CREAM, "head");
    body.add(spike([0.12 * sign, 1.13, 0.06], [0.25 * sign, 1.09, -0.08], 0.05), CREAM, "head");
    sculptEar(sculpture, `ear${side}`, sign);
    sculptEye(sculpture, sign);
  }
}

/** The ear opens half sideways, so that its inside shows to the game's camera. */
function sculptEar({ skeleton, body }: Sculpture, bone: string, sign: number): void {
  const place = (part: BufferGeometry) =>
    aim(part.rotateY(sign * 0.95), skeleton.at(bone), [0.185 * sign, 1.6, -0.045]);
  const shell = lathe(
    [
      [-0.03, 0.075, 0.05],
      [0.07, 0.098, 0.05],
      [0.17, 0.06, 0.032],
      [0.261, 0],
    ],
    8,
  );
  body.add(place(shell), ({ y }) => (y > 1.52 ? SOOT : FUR), bone);
  const inside = lathe(
    [
      [0.01, 0.035, 0.02],
      [0.07, 0.062, 0.028],
      [0.185, 0],
    ],
    6,
  ).translate(0, 0, 0.032);
  body.add(place(inside), CREAM, bone);
}

function sculptEye({ skeleton, body }: Sculpture, sign: number): void {
  const [, centreY, centreZ] = skeleton.at("eyes");
  const draw = (outline: Bearing[], layer: number, colour: number, bone: string) => {
    const middleRound = outline.reduce((sum, [round]) => sum + round, 0) / outline.length;
    const middleUp = outline.reduce((sum, [, up]) => sum + up, 0) / outline.length;
    const lift = 1.008 + layer * 0.016;
    const rows = [1, 0.7, 0.35, 0].map((inset) =>
      (sign > 0 ? outline : outline.toReversed()).map(([round, up]): Point => {
        const yaw = MathUtils.degToRad(MathUtils.lerp(middleRound, round, inset)) * sign;
        const pitch = MathUtils.degToRad(MathUtils.lerp(middleUp, up, inset));
        return [
          Math.sin(yaw) * Math.cos(pitch) * SKULL[0] * lift,
          Math.sin(pitch) * SKULL[1] * lift + centreY,
          Math.cos(yaw) * Math.cos(pitch) * SKULL[2] * lift + centreZ,
        ];
      }),
    );
    body.add(sheet(rows, { closed: true }), colour, bone);
  };
  draw(SHUT_EYE, 0, SOOT, "head");
  draw(LASHES, 1, SOOT, "eyes");
  draw(EYE, 2, WHITE, "eyes");
  draw(oval([46, 7], 15, 15), 3, IRIS, "eyes");
  draw(oval([45, 8], 8.5, 12), 4, SOOT, "eyes");
  draw(oval([51, 15], 4, 4.5), 5, WHITE, "eyes");
}

function oval([round, up]: Bearing, halfWidth: number, halfHeight: number): Bearing[] {
  return Array.from({ length: 10 }, (_, step) => {
    const angle = (step / 10) * Math.PI * 2;
    return [round + Math.cos(angle) * halfWidth, up + Math.sin(angle) * halfHeight];
  });
}
