import { type BufferGeometry, MathUtils, Vector3 } from "three";
import type { Sculpture } from "../fighter-document.ts";
import { aim, ellipsoid, lathe, type Point, sheet, spike } from "../mesh/shapes.ts";
import { SIDES } from "../rig/skeleton.ts";
import { HAT } from "./build.ts";
import { bolt } from "./motifs.ts";
import { AMBER, DOWN, GOLD, HORN, INK, MOUTH, PLUMAGE, PLUMAGE_DARK, TEAM_SHADE, WHITE } from "./palette.ts";

const SKULL = new Vector3(0.315, 0.255, 0.29);

/** A place on the skull: degrees round from the beak, and degrees up. */
type Bearing = readonly [round: number, up: number];

export function sculptHead(sculpture: Sculpture): void {
  const { skeleton, body } = sculpture;
  body.add(ellipsoid(skeleton.at("eyes"), SKULL.toArray(), 16, 10), PLUMAGE, "head");
  body.add(spike([0, 0.735, 0.28], [0, 0.64, 0.42], 0.058, 6), HORN, "head");
  body.add(ellipsoid([0, 0.735, 0.305], [0.048, 0.048, 0.055], 6, 4), HORN, "head");
  body.add(spike([0, 0.665, 0.25], [0, 0.635, 0.37], 0.042), (_, { y }) => (y > 0.4 ? MOUTH : HORN), "jaw");
  for (const { side, sign } of SIDES) {
    sculptEye(sculpture, sign);
    const tuft = `ear${side}`;
    body.add(spike([0.2 * sign, 0.87, 0.12], [0.46 * sign, 0.98, 0.02], 0.05), PLUMAGE_DARK, tuft);
    body.add(spike([0.25 * sign, 0.82, 0], [0.44 * sign, 0.87, -0.14], 0.05), PLUMAGE_DARK, tuft);
    body.add(spike([0.24 * sign, 0.68, 0], [0.39 * sign, 0.65, -0.13], 0.055), PLUMAGE, "head");
  }
  sculptHat(sculpture);
}

function sculptEye({ skeleton, body }: Sculpture, sign: number): void {
  const centre = new Vector3(...skeleton.at("eyes"));
  const draw = ([round, up]: Bearing, size: Bearing, layer: number, colour: number, bone: string) => {
    const steps = size[0] > 12 ? 16 : 8;
    const rows = (size[0] > 12 ? [1, 0.55, 0] : [1, 0]).map((inset) =>
      Array.from({ length: steps }, (_, step): Point => {
        const angle = (step / steps) * Math.PI * 2 * sign;
        const yaw = MathUtils.degToRad(round + Math.cos(angle) * size[0] * inset) * sign;
        const pitch = MathUtils.degToRad(up + Math.sin(angle) * size[1] * inset);
        return new Vector3()
          .setFromSphericalCoords(1.025 + layer * 0.016, Math.PI / 2 - pitch, yaw)
          .multiply(SKULL)
          .add(centre)
          .toArray();
      }),
    );
    body.add(sheet(rows, { closed: true }), colour, bone);
  };
  draw([38, -3], [44, 44], 0, DOWN, "head");
  // The shut eye is what a patch of down leaves showing of a dark one.
  draw([40, -3], [25, 16], 1, INK, "head");
  draw([40, 4], [28, 16], 2, DOWN, "head");
  draw([39, 2], [32, 35], 3, INK, "eyes");
  draw([39, 0], [29, 30.5], 4, AMBER, "eyes");
  draw([37, 1], [20, 22.5], 5, INK, "eyes");
  draw([45, 11], [7.5, 8.5], 6.5, WHITE, "eyes");
  draw([30, -10], [3.5, 4], 6.5, WHITE, "eyes");
}

function sculptHat({ skeleton, body, team }: Sculpture): void {
  const tilt = (part: BufferGeometry) => aim(part, [0, 0.965, -0.03], [0, 1.965, -0.3]);
  const brim = lathe(
    [
      [-0.01, 0.2],
      [-0.025, 0.34],
      [-0.02, 0.42],
      [0.005, 0.42],
      [0.015, 0.32],
      [0.05, 0.2],
    ],
    16,
  );
  const positions = brim.getAttribute("position");
  for (let index = 0; index < positions.count; index++) {
    const [x, z] = [positions.getX(index), positions.getZ(index)];
    positions.setY(index, positions.getY(index) + 0.22 * z * z - 0.12 * x * x);
  }
  team.add(tilt(brim), (_, { y }) => (y < 0 ? TEAM_SHADE : WHITE), "head");
  const band = lathe(
    [
      [0.03, 0.24],
      [0.095, 0.205],
      [0.1, 0.17],
    ],
    12,
  );
  body.add(tilt(band), GOLD, "head");

  const crown = [
    { y: 1.0, z: -0.04, radius: 0.215, lean: 15, bone: 0 },
    { y: 1.12, z: -0.075, radius: 0.155, lean: 18, bone: 1 },
    { y: 1.22, z: -0.125, radius: 0.11, lean: 38, bone: 2 },
    { y: 1.285, z: -0.22, radius: 0.078, lean: 75, bone: 3 },
    { y: 1.28, z: -0.33, radius: 0.05, lean: 112, bone: 3 },
    { y: 1.21, z: -0.43, radius: 0.012, lean: 135, bone: 3 },
  ];
  const boneAt = new Map<string, string>();
  const key = (point: Vector3) => `${Math.fround(point.y)} ${Math.fround(point.z)}`;
  const rows = crown.map(({ y, z, radius, lean, bone }) =>
    Array.from({ length: 12 }, (_, side): Point => {
      const point = new Vector3()
        .setFromCylindricalCoords(radius, (side / 12) * Math.PI * 2, 0)
        .applyAxisAngle(new Vector3(1, 0, 0), MathUtils.degToRad(-lean))
        .add(new Vector3(0, y, z));
      boneAt.set(key(point), HAT[bone - 1] ?? "head");
      return point.toArray();
    }),
  );
  team.add(sheet(rows, { closed: true }), WHITE, (point) => [[boneAt.get(key(point)) ?? "head", 1]]);
  const [, tipY, tipZ] = skeleton.at("hat3");
  const charm = bolt(0.22, 0.05).rotateY(Math.PI / 2);
  body.add(charm.translate(0, tipY - 0.17, tipZ - 0.21), GOLD, "hat3");
}
