import { type BufferGeometry, TorusGeometry } from "three";
import type { Sculpture } from "../fighter-document.ts";
import { aim, ellipsoid, lathe, type Point, type Ring, spike } from "../mesh/shapes.ts";
import { SIDES } from "../rig/skeleton.ts";
import { CREAM, FUR, GOLD, SOOT, TEAM_SHADE, TROUSERS, WHITE } from "./palette.ts";

export function sculptBody(sculpture: Sculpture): void {
  sculptTorso(sculpture);
  sculptScarf(sculpture);
  sculptTail(sculpture);
  for (const { side, sign } of SIDES) {
    sculptArm(sculpture, side);
    sculptLeg(sculpture, side, sign);
  }
}

function sculptTorso({ skeleton, body, team }: Sculpture): void {
  const spine = skeleton.along("hips", "chest");
  const jacket: Ring[] = [
    [0.57, 0.215, 0.175],
    [0.67, 0.155, 0.128],
    [0.76, 0.145, 0.128],
    [0.86, 0.178, 0.155],
    [0.96, 0.178, 0.14],
    [1.03, 0.1, 0.085],
  ];
  team.add(lathe(jacket, 12), WHITE, spine);
  body.add(ellipsoid([0, 0.585, 0], [0.15, 0.09, 0.125], 8, 5), TROUSERS, "hips");
  body.add(spike([0, 0.98, 0.1], [0, 0.8, 0.175], 0.07, 6), CREAM, "chest");

  body.add(
    lathe(
      [
        [0.65, 0.14, 0.12],
        [0.655, 0.178, 0.15],
        [0.715, 0.166, 0.142],
        [0.72, 0.13, 0.11],
      ],
      12,
    ),
    SOOT,
    spine,
  );
  body.add(ellipsoid([0, 0.685, 0.15], [0.042, 0.038, 0.03], 6, 4), GOLD, "hips");
  for (const { sign } of SIDES) {
    body.add(spike([0.01 * sign, 0.68, 0.15], [0.07 * sign, 0.52, 0.22], 0.026, 4), SOOT, "hips");
  }
}

function sculptScarf({ skeleton, team }: Sculpture): void {
  const wrap = new TorusGeometry(0.118, 0.056, 6, 12).rotateX(Math.PI / 2 + 0.15).translate(0, 1.035, 0.005);
  team.add(wrap, TEAM_SHADE, "chest");
  const knot = skeleton.at("scarf1");
  team.add(ellipsoid([0, knot[1], knot[2] - 0.04], [0.06, 0.055, 0.055], 6, 4), TEAM_SHADE, "chest");

  // The ends are ribbons on edge: broad from the side, where the camera is.
  const skin = skeleton.along("scarf1", "scarf2", "scarf3", "scarf4");
  for (const { sign } of SIDES) {
    const length = sign > 0 ? 0.44 : 0.56;
    const rings = [0.025, 0.034, 0.044, 0.052, 0.058, 0.062, 0.06, 0].map(
      (width, index): Ring => [(length * index) / 7, width / 4, width],
    );
    const towards: Point = [0.34 * sign, knot[1] - 0.08 * sign, knot[2] - 1];
    team.add(aim(lathe(rings, 4), knot, towards), sign > 0 ? TEAM_SHADE : WHITE, skin);
  }
}

function sculptTail({ skeleton, body }: Sculpture): void {
  const [, y, z] = skeleton.at("tail1");
  const skin = skeleton.along("tail1", "tail2", "tail3", "tail4");
  const place = (part: BufferGeometry) => aim(part, [0, y, z], [0, y, z - 1]);
  const brush: Ring[] = [
    [0, 0.04],
    [0.1, 0.055],
    [0.18, 0.088],
    [0.27, 0.122],
    [0.36, 0.14],
    [0.45, 0.138],
    [0.53, 0.118],
    [0.61, 0.082],
    [0.68, 0.042],
    [0.77, 0],
  ];
  // Splitting one band by its triangles gives the white tip a zigzag edge.
  body.add(place(lathe(brush, 10)), (centre) => (z - centre.z > 0.49 ? CREAM : FUR), skin);
}

function sculptArm({ skeleton, body, team }: Sculpture, side: string): void {
  const skin = skeleton.along(`upperArm${side}`, `forearm${side}`);
  const hand = `hand${side}`;
  const place = (part: BufferGeometry) => aim(part, skeleton.at(`upperArm${side}`), skeleton.at(hand));
  team.add(
    place(
      lathe(
        [
          [-0.07, 0],
          [-0.04, 0.06],
          [0.03, 0.08],
          [0.11, 0.082],
          [0.112, 0.04],
        ],
        8,
      ),
    ),
    TEAM_SHADE,
    `upperArm${side}`,
  );
  body.add(
    place(
      lathe(
        [
          [0.05, 0.052],
          [0.14, 0.052],
          [0.19, 0.048],
          [0.24, 0.054],
        ],
        8,
      ),
    ),
    FUR,
    skin,
  );
  // The wrist follows the hand, so that a stretched arm stays joined to its glove.
  body.add(
    place(
      lathe(
        [
          [0.24, 0.054],
          [0.35, 0.05],
        ],
        8,
      ),
    ),
    FUR,
    skeleton.along(`forearm${side}`, hand),
  );

  body.add(
    place(
      lathe(
        [
          [0.3, 0.04],
          [0.302, 0.078],
          [0.36, 0.084],
          [0.362, 0.04],
        ],
        10,
      ),
    ),
    CREAM,
    hand,
  );
  team.add(place(ellipsoid([0, 0.45, 0], [0.104, 0.122, 0.112], 12, 8)), WHITE, hand);
  team.add(place(ellipsoid([0, 0.425, 0.092], [0.048, 0.066, 0.046], 6, 5)), TEAM_SHADE, hand);
}

function sculptLeg({ skeleton, body, team }: Sculpture, side: string, sign: number): void {
  const foot = `foot${side}`;
  const x = skeleton.build.hipJoint[0] * sign;
  const skin = skeleton.along(`thigh${side}`, `shin${side}`, foot);
  const trousers: Ring[] = [
    [0.215, 0.05],
    [0.24, 0.09],
    [0.29, 0.104],
    [0.35, 0.104],
    [0.42, 0.102],
    [0.52, 0.092],
    [0.59, 0.07],
    [0.63, 0],
  ];
  body.add(lathe(trousers, 10).translate(x, 0, 0), TROUSERS, skin);
  body.add(
    lathe(
      [
        [0.08, 0.054],
        [0.16, 0.052],
        [0.24, 0.06],
      ],
      8,
    ).translate(x, 0, 0),
    CREAM,
    skin,
  );

  const boot = lathe(
    [
      [-0.085, 0],
      [-0.07, 0.05, 0.05],
      [0, 0.068, 0.066],
      [0.07, 0.078, 0.06],
      [0.14, 0.082, 0.058],
      [0.19, 0.06, 0.042],
      [0.21, 0],
    ],
    8,
  );
  team.add(aim(boot, [x, 0.07, 0], [x, 0, 1]), WHITE, foot);
  const sole = lathe(
    [
      [0, 0],
      [0, 0.086, 0.158],
      [0.032, 0.088, 0.16],
      [0.034, 0],
    ],
    10,
  );
  body.add(sole.translate(x, 0, 0.062), CREAM, foot);
}
