import { CatmullRomCurve3, MathUtils, TubeGeometry, Vector3 } from "three";
import type { Sculpture } from "../fighter-document.ts";
import { ellipsoid, lathe, type Point, sheet, spike } from "../mesh/shapes.ts";
import type { Skin } from "../mesh/surface.ts";
import { SIDES } from "../rig/skeleton.ts";
import { CHITIN, CHITIN_DARK, CHITIN_PALE, GOLD, INK, IRIS, IVORY, TEAM_SHADE, WHITE } from "./palette.ts";

/** The two bulbs that carry her eyes are the lobes of the heart, and her chin is its point. */
const BULB = { centre: [0.125, 1.765, 0.085], radii: new Vector3(0.115, 0.128, 0.122) } as const;

/** A place on a bulb: degrees round from straight ahead, and degrees up. */
type Bearing = readonly [round: number, up: number];

export function sculptHead(sculpture: Sculpture): void {
  const { body } = sculpture;
  const face = lathe(
    [
      [1.535, 0],
      [1.56, 0.04, 0.04],
      [1.61, 0.095, 0.085],
      [1.68, 0.16, 0.135],
      [1.76, 0.18, 0.16],
      [1.83, 0.13, 0.13],
      [1.86, 0],
    ],
    12,
  );
  const positions = face.getAttribute("position");
  for (let index = 0; index < positions.count; index++) {
    positions.setZ(index, positions.getZ(index) + 0.03 + Math.max(0, 1.78 - positions.getY(index)) * 0.62);
  }
  body.add(face, ({ y }) => (y < 1.61 ? CHITIN_PALE : CHITIN), "head");
  body.add(
    tube(
      [
        [-0.062, 1.632, 0.205],
        [0, 1.607, 0.223],
        [0.062, 1.632, 0.205],
      ],
      0.008,
    ),
    INK,
    "head",
  );
  for (const { side, sign } of SIDES) {
    sculptEye(sculpture, sign);
    const antenna: Point[] = [
      [0.04 * sign, 1.84, 0.13],
      [0.07 * sign, 2, 0.17],
      [0.13 * sign, 2.11, 0.26],
      [0.18 * sign, 2.1, 0.37],
    ];
    body.add(tube(antenna, 0.012), CHITIN_DARK, `ear${side}`);
    body.add(ellipsoid([0.18 * sign, 2.1, 0.37], [0.026, 0.026, 0.03], 6, 4), GOLD, `ear${side}`);
  }
  sculptHelm(sculpture);
}

function tube(points: Point[], radius: number): TubeGeometry {
  return new TubeGeometry(new CatmullRomCurve3(points.map((point) => new Vector3(...point))), 6, radius, 4);
}

function sculptEye({ body }: Sculpture, sign: number): void {
  const centre = new Vector3(BULB.centre[0] * sign, BULB.centre[1], BULB.centre[2]);
  body.add(ellipsoid(centre.toArray(), BULB.radii.toArray(), 12, 8), CHITIN, "head");
  /** An oval whose top is cut off by a slanting lid, `lid` degrees up. */
  const draw = (
    [round, up]: Bearing,
    size: Bearing,
    lid: number,
    layer: number,
    colour: number,
    bone: string,
  ) => {
    const steps = size[0] > 12 ? 14 : 7;
    const rows = (size[0] > 12 ? [1, 0.7, 0.35, 0] : [1, 0]).map((inset) =>
      Array.from({ length: steps }, (_, step): Point => {
        const angle = (step / steps) * Math.PI * 2 * sign;
        const yaw = round + Math.cos(angle) * size[0] * inset;
        const pitch = Math.min(up + Math.sin(angle) * size[1] * inset, lid + (yaw - 42) * 0.2);
        return new Vector3()
          .setFromSphericalCoords(
            1.03 + layer * 0.025,
            MathUtils.degToRad(90 - pitch),
            MathUtils.degToRad(yaw) * sign,
          )
          .multiply(BULB.radii)
          .add(centre)
          .toArray();
      }),
    );
    body.add(sheet(rows, { closed: true }), colour, bone);
  };
  draw([36, 0], [54, 22], 90, 0, INK, "head");
  draw([36, 13], [60, 23], 90, 1, CHITIN, "head");
  draw([38, 2], [70, 52], 36, 2, INK, "eyes");
  draw([35, 0], [60, 45], 25, 3, WHITE, "eyes");
  draw([25, 0], [36, 39], 26, 4, IRIS, "eyes");
  draw([23, 1], [20, 25], 26, 5, INK, "eyes");
  draw([38, 12], [9, 9], 90, 6.5, WHITE, "eyes");
}

function sculptHelm({ body, team }: Sculpture): void {
  body.add(ellipsoid([0, 1.785, -0.03], [0.175, 0.15, 0.17], 12, 8), IVORY, "head");
  body.add(spike([0, 1.9, 0.05], [0, 1.775, 0.225], 0.05, 4), GOLD, "head");
  body.add(spike([0, 1.86, 0], [0, 2.02, -0.04], 0.045, 6), GOLD, "head");
  for (const { sign } of SIDES) {
    body.add(spike([0.16 * sign, 1.74, -0.02], [0.23 * sign, 1.86, -0.25], 0.05, 4), GOLD, "head");
  }
  const skin: Skin = ({ z }) => [[z > -0.05 ? "head" : z > -0.3 ? "plume1" : "plume2", 1]];
  const strands = [
    { rise: 0.2, length: 0.6, drop: 0.1, paint: WHITE },
    { rise: 0.1, length: 0.52, drop: 0.28, paint: TEAM_SHADE },
    { rise: 0.02, length: 0.36, drop: 0.38, paint: WHITE },
  ];
  for (const { rise, length, drop, paint } of strands) {
    const path = new CatmullRomCurve3([
      new Vector3(0, 1.95, -0.02),
      new Vector3(0, 1.95 + rise, -length * 0.35),
      new Vector3(0, 1.95 + rise * 0.6 - drop * 0.25, -length * 0.75),
      new Vector3(0, 1.95 - drop, -length),
    ]);
    const rows = [0.02, 0.05, 0.068, 0.072, 0.06, 0.038, 0].map((radius, row) => {
      const middle = path.getPointAt(row / 6);
      const across = new Vector3(1, 0, 0).cross(path.getTangentAt(row / 6));
      return Array.from({ length: 6 }, (_, side): Point => {
        const angle = (side / 6) * Math.PI * 2;
        const point = middle.clone().addScaledVector(across, Math.cos(angle) * radius);
        return [Math.sin(angle) * radius * 0.8, point.y, point.z];
      });
    });
    team.add(sheet(rows, { closed: true }), paint, skin);
  }
}
