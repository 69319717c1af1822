import { type BufferGeometry, MathUtils, TorusGeometry, type Vector3 } from "three";
import type { Sculpture } from "../fighter-document.ts";
import { aim, ellipsoid, lathe, type Point, sheet, spike } from "../mesh/shapes.ts";
import type { Weights } from "../mesh/surface.ts";
import { SIDES } from "../rig/skeleton.ts";
import { CAPE } from "./build.ts";
import { feather, starburst } from "./motifs.ts";
import {
  DOWN,
  GOLD,
  HORN,
  LIGHTNING,
  PLUMAGE,
  PLUMAGE_DARK,
  PLUMAGE_LIGHT,
  TEAM_SHADE,
  WHITE,
} from "./palette.ts";

export function sculptBody(sculpture: Sculpture): void {
  sculptTorso(sculpture);
  sculptCape(sculpture);
  sculptSpell(sculpture);
  for (const { side, sign } of SIDES) {
    sculptWing(sculpture, side);
    sculptLeg(sculpture, side, sign);
  }
}

function sculptTorso({ skeleton, body }: Sculpture): void {
  const spine = skeleton.along("hips", "chest");
  // The ball's pole faces forward, so that her bib ends on one of its rings.
  const ball = ellipsoid([0, 0, 0], [0.285, 0.3, 0.26], 14, 9).rotateX(Math.PI / 2);
  body.add(ball.translate(0, 0.39, 0.01), ({ z }) => (z > 0.16 ? DOWN : PLUMAGE), spine);
  for (const [degrees, y] of [
    [-44, 0.42],
    [0, 0.42],
    [44, 0.42],
    [-23, 0.33],
    [23, 0.33],
  ] as const) {
    const fleck = spike([0, y + 0.02, 0.222], [0, y - 0.055, 0.238], 0.024, 4);
    body.add(fleck.rotateY(MathUtils.degToRad(degrees)).translate(0, 0, 0.075), PLUMAGE_LIGHT, spine);
  }
  for (const x of [-0.1, 0, 0.1]) {
    body.add(spike([x / 2, 0.25, -0.16], [x * 1.3, 0.13, -0.38], 0.055), PLUMAGE_DARK, "hips");
  }
}

/** It hides inside her until a move brings it out. */
function sculptSpell({ skeleton, glow }: Sculpture): void {
  const centre = skeleton.at("spell");
  glow.add(ellipsoid(centre, [0.06, 0.06, 0.06], 8, 5), WHITE, "spell");
  for (const ray of starburst(0.2))
    glow.add(ray.rotateY(Math.PI / 2).translate(...centre), LIGHTNING, "spell");
}

function sculptCape({ body, team }: Sculpture): void {
  const collar = new TorusGeometry(0.225, 0.05, 5, 14).rotateX(Math.PI / 2 + 0.14).translate(0, 0.56, 0.01);
  team.add(collar, WHITE, "chest");
  body.add(ellipsoid([0, 0.515, 0.28], [0.05, 0.05, 0.03], 6, 4), GOLD, "chest");

  const row = (y: number, radius: number, z: number, scallop = 0) =>
    Array.from({ length: 13 }, (_, column): Point => {
      const angle = Math.PI + ((column - 6) / 6) * 1.3;
      const fold = column % 2;
      const out = radius - fold * (0.6 - y) * 0.07;
      return [Math.sin(angle) * out, y + fold * scallop, Math.cos(angle) * out + z];
    });
  const hem = [row(0.13, 0.41, -0.08, 0.05), row(0.17, 0.4, -0.075, 0.05)];
  const cloth = [...hem.slice(1), row(0.33, 0.365, -0.05), row(0.48, 0.315, -0.02), row(0.6, 0.22, 0)];
  const skin = ({ y }: Vector3): Weights => [[CAPE[y > 0.4 ? 0 : y > 0.3 ? 1 : 2] ?? "chest", 1]];
  const hung = (point: Vector3): Weights => (point.y > 0.55 ? [["chest", 1]] : skin(point));
  const lining = (rows: Point[][]) => sheet(rows.toReversed());
  team.add(sheet(cloth), WHITE, hung);
  team.add(lining(cloth), TEAM_SHADE, hung);
  body.add(sheet(hem), GOLD, hung);
  body.add(lining(hem), GOLD, hung);
}

/** The long feathers fan out from the hand, so that swelling it spreads the wing. */
function sculptWing({ skeleton, body }: Sculpture, side: string): void {
  const hand = `hand${side}`;
  const place = (part: BufferGeometry) => aim(part, skeleton.at(`upperArm${side}`), skeleton.at(hand));
  const arm = lathe(
    [
      [-0.06, 0],
      [-0.02, 0.05, 0.07],
      [0.07, 0.056, 0.1],
      [0.15, 0.054, 0.108],
      [0.26, 0.046, 0.1],
      [0.33, 0.03, 0.06],
      [0.35, 0],
    ],
    8,
  );
  body.add(place(arm), PLUMAGE_DARK, skeleton.along(`upperArm${side}`, `forearm${side}`, hand));
  for (const [y, z] of [
    [0.5, 0.11],
    [0.55, 0.01],
    [0.51, -0.09],
    [0.43, -0.17],
  ] as const) {
    const quill = place(feather([0, 0.22, z * 0.2], [0, y, z], 0.056));
    body.add(quill, z > 0.05 || (z < 0 && z > -0.1) ? PLUMAGE_LIGHT : DOWN, hand);
  }
}

function sculptLeg({ skeleton, body }: Sculpture, side: string, sign: number): void {
  const foot = `foot${side}`;
  const [x, , z] = skeleton.at(foot);
  const skin = skeleton.along(`thigh${side}`, `shin${side}`, foot);
  body.add(ellipsoid([x, 0.21, z], [0.085, 0.09, 0.09], 8, 5), PLUMAGE_DARK, `thigh${side}`);
  const shank = lathe(
    [
      [0.03, 0.034],
      [0.12, 0.028],
      [0.2, 0.034],
    ],
    6,
  );
  body.add(shank.translate(x, 0, z), HORN, skin);
  for (const [aside, forward] of [
    [-0.07, 0.15],
    [0.01, 0.19],
    [0.09, 0.14],
    [0, -0.1],
  ] as const) {
    body.add(spike([x, 0.04, z], [x + aside * sign, 0.005, z + forward], 0.04), HORN, foot);
  }
}
