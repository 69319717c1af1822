import { type BufferGeometry, MathUtils } from "three";
import type { Sculpture } from "../fighter-document.ts";
import { aim, ellipsoid, lathe, type Point, type Ring, sheet, spike } from "../mesh/shapes.ts";
import type { Skin } from "../mesh/surface.ts";
import { SIDES } from "../rig/skeleton.ts";
import { TRAIN } from "./build.ts";
import { CHITIN, CHITIN_DARK, CHITIN_PALE, GOLD, IVORY, TEAM_SHADE, WHITE } from "./palette.ts";

/** A lathe through radii that are evenly spaced between two heights. */
function turnedForm(from: number, to: number, radii: number[], depth = 1, sides = 8): BufferGeometry {
  const rings = radii.map(
    (radius, ring): Ring => [MathUtils.lerp(from, to, ring / (radii.length - 1)), radius, radius * depth],
  );
  return lathe(rings, sides);
}

export function sculptBody(sculpture: Sculpture): void {
  sculptTorso(sculpture);
  sculptSkirt(sculpture);
  sculptTrain(sculpture);
  for (const { side, sign } of SIDES) {
    sculptArm(sculpture, side, sign);
    sculptLeg(sculpture, side, sign);
  }
}

function sculptTorso({ skeleton, body, team }: Sculpture): void {
  const spine = skeleton.along("hips", "chest");
  team.add(turnedForm(1.03, 1.47, [0.1, 0.095, 0.13, 0.168, 0.172, 0.15, 0.07], 0.9, 12), WHITE, spine);
  body.add(turnedForm(1.01, 1.08, [0.11, 0.125, 0.116, 0.09], 0.92, 12), GOLD, spine);
  body.add(turnedForm(1.39, 1.53, [0.172, 0.13, 0.07, 0.085], 0.9, 12), IVORY, "chest");
  body.add(turnedForm(1.48, 1.68, [0.045, 0.042, 0.06]), CHITIN_DARK, "head");
  body.add(turnedForm(1.19, 1.38, [0, 0.06, 0], 0.4, 4).translate(0, 0, 0.15), GOLD, "chest");
  body.add(ellipsoid([0, 0.95, 0], [0.12, 0.09, 0.09], 8, 5), CHITIN_DARK, "hips");
}

/** The tabard's skirt is slit before and behind, and each half swings with its thigh. */
function sculptSkirt({ body, team }: Sculpture): void {
  for (const { side, sign } of SIDES) {
    const row = (y: number, radius: number, dip: number) =>
      Array.from({ length: 7 }, (_, column): Point => {
        const angle = sign * (Math.PI / 2) + ((column - 3) / 3) * 1.5;
        const point = 1 - Math.abs(column - 3) / 3;
        return [Math.sin(angle) * radius + 0.02 * sign, y - dip * point, Math.cos(angle) * radius];
      });
    const hem = [row(0.69, 0.198, 0.13), row(0.73, 0.19, 0.13)];
    const cloth = [...hem.slice(1), row(0.9, 0.16, 0.03), row(1.03, 0.095, 0)];
    const skin: Skin = ({ y }) => {
      const share = y > 1 ? 0 : y > 0.8 ? 0.5 : 0.875;
      return [
        ["hips", 1 - share],
        [`thigh${side}`, share],
      ];
    };
    team.add(sheet(cloth), WHITE, skin);
    team.add(sheet(cloth.toReversed()), TEAM_SHADE, skin);
    body.add(sheet(hem), GOLD, skin);
  }
}

/** Her abdomen, under folded wings that she wears like coat tails. */
function sculptTrain({ skeleton, body, team }: Sculpture): void {
  const skin = skeleton.along(...TRAIN);
  const abdomen = turnedForm(0, 0.62, [0.05, 0.09, 0.112, 0.118, 0.108, 0.085, 0.052, 0]);
  const root = skeleton.at("train1");
  const banded = ({ y, z }: { y: number; z: number }) =>
    Math.floor(((root[1] - y) * 0.8 + (root[2] - z) * 0.6) / (0.62 / 7)) % 2 ? CHITIN_PALE : CHITIN;
  body.add(aim(abdomen, root, [0, root[1] - 0.8, root[2] - 0.6]), banded, skin);
  for (const { sign } of SIDES) {
    const wing = turnedForm(0, 0.78, [0.02, 0.075, 0.105, 0.11, 0.09, 0.055, 0], 0.3, 6).rotateY(sign * 1.2);
    team.add(
      aim(wing, [0.04 * sign, 1.12, -0.1], [0.15 * sign, 0.58, -0.66]),
      sign > 0 ? TEAM_SHADE : WHITE,
      skin,
    );
  }
}

function sculptArm({ skeleton, body }: Sculpture, side: string, sign: number): void {
  const [upper, fore, hand] = [`upperArm${side}`, `forearm${side}`, `hand${side}`];
  const place = (part: BufferGeometry) => aim(part, skeleton.at(upper), skeleton.at(hand));
  body.add(place(turnedForm(-0.08, 0.12, [0, 0.075, 0.098, 0.1, 0.092], 1, 10)), IVORY, upper);
  body.add(place(turnedForm(0.115, 0.15, [0.102, 0.1, 0.03], 1, 10)), GOLD, upper);
  body.add(spike([0.22 * sign, 1.44, 0], [0.37 * sign, 1.53, -0.05], 0.045), IVORY, upper);
  body.add(place(turnedForm(0.1, 0.3, [0.04, 0.038, 0.036], 1, 6)), CHITIN_DARK, skeleton.along(upper, fore));
  const forearm = turnedForm(0.25, 0.55, [0, 0.058, 0.064, 0.054, 0.042, 0.036], 1.2);
  body.add(place(forearm), CHITIN, skeleton.along(fore, hand));
  for (const y of [0.33, 0.4, 0.47]) {
    body.add(
      place(spike([0, y, -0.04], [0, y - 0.06, -0.2 + (y - 0.33) * 0.5], 0.026, 4)),
      CHITIN_PALE,
      fore,
    );
  }
  body.add(place(ellipsoid([0, 0.565, 0], [0.056, 0.066, 0.06], 8, 5)), IVORY, hand);
  if (sign > 0) body.add(place(spike([0, 0.59, 0.01], [0, 0.68, -0.18], 0.034)), CHITIN_PALE, hand);
}

function sculptLeg({ skeleton, body }: Sculpture, side: string, sign: number): void {
  const [thigh, shin, foot] = [`thigh${side}`, `shin${side}`, `foot${side}`];
  const x = skeleton.build.hipJoint[0] * sign;
  const upper = turnedForm(0.48, 0.96, [0.04, 0.052, 0.068, 0.072, 0.05]);
  body.add(upper.translate(x, 0, 0), CHITIN, skeleton.along(thigh, shin));
  const greave = turnedForm(0.07, 0.5, [0.042, 0.036, 0.048, 0.066, 0.068, 0.05], 1.1);
  body.add(greave.translate(x, 0, 0), IVORY, skeleton.along(shin, foot));
  body.add(spike([x, 0.44, 0.025], [x, 0.63, 0.085], 0.06, 6), GOLD, shin);
  body.add(ellipsoid([x, 0.065, 0], [0.055, 0.062, 0.07], 8, 5), GOLD, foot);
  body.add(spike([x, 0.06, -0.01], [x, 0.005, 0.27], 0.056, 6), IVORY, foot);
  body.add(spike([x, 0.06, 0], [x, 0.005, -0.13], 0.036, 4), IVORY, foot);
}
