import { type BufferGeometry, TorusGeometry } from "three";
import type { Sculpture } from "../fighter-document.ts";
import { aim, ellipsoid, lathe, type Point, spike } from "../mesh/shapes.ts";
import type { Skin } from "../mesh/surface.ts";
import { SIDES } from "../rig/skeleton.ts";
import { column, hew, trace, weathered } from "./masonry.ts";
import {
  BARK,
  DARK_STONE,
  HOT_MAGMA,
  LEAF,
  MAGMA,
  MOSS,
  PAINT,
  PAINT_SHADE,
  PETAL,
  ROPE,
  STONE,
} from "./palette.ts";

export function sculptBody(sculpture: Sculpture): void {
  sculptTorso(sculpture);
  sculptCloth(sculpture);
  sculptGarden(sculpture);
}

/** Loose stones round a molten core, which shows in the gaps. */
function sculptTorso({ skeleton, body, team, glow }: Sculpture): void {
  const core = lathe(
    [
      [0.72, 0.28, 0.22],
      [1.05, 0.37, 0.295],
      [1.5, 0.36, 0.27],
      [1.62, 0],
    ],
    8,
  );
  glow.add(core, MAGMA, skeleton.along("hips", "chest"));
  body.add(ellipsoid([0, 0.72, 0], [0.38, 0.2, 0.3], 8, 4), DARK_STONE, "hips");
  body.add(
    hew([0.4, 0.095, 0.32], { round: 0.2, seed: 2 }).translate(0, 0.93, 0),
    STONE,
    stiff("hips", "chest", 0.25),
  );
  const chest = hew([0.52, 0.35, 0.4], { flare: 0.1, seed: 3 }).translate(0, 1.37, -0.02);
  body.add(chest, weathered(STONE), "chest");

  const heart = ellipsoid([0, 1.31, 0.375], [0.095, 0.125, 0.06], 4, 2);
  glow.add(heart, HOT_MAGMA, "chest");
  team.add(
    new TorusGeometry(0.165, 0.04, 4, 6).rotateZ(Math.PI / 2).translate(0, 1.31, 0.375),
    PAINT,
    "chest",
  );
  for (const { sign } of SIDES) {
    const seam: Point[] = [
      [0.17 * sign, 1.33, 0],
      [0.27 * sign, 1.4, 0],
      [0.33 * sign, 1.3, 0],
      [0.42 * sign, 1.34, 0],
    ];
    for (const stroke of trace(chest, [0, 0, 1], 0.036, seam)) glow.add(stroke, MAGMA, "chest");
  }

  const crest = [
    [0, -0.36, 0.86],
    [0.22, -0.33, 0.7],
    [-0.22, -0.33, 0.74],
    [0.11, -0.47, 0.48],
    [-0.12, -0.47, 0.54],
  ] as const;
  for (const [x, z, height] of crest) {
    const shaft = aim(column(0.135, height), [x * 0.8, 1.14, z + 0.14], [x * 1.2, 2.1, z - 0.14]);
    body.add(shaft, weathered(DARK_STONE), "chest");
  }
}

/** A part that follows a swinging bone by `share`, and otherwise its parent: heavy things swing less. */
const stiff =
  (parent: string, bone: string, share: number): Skin =>
  () => [
    [parent, 1 - share],
    [bone, share],
  ];

function sculptCloth({ body, team }: Sculpture): void {
  const kilt = lathe(
    [
      [0.56, 0.4, 0.33],
      [0.54, 0.5, 0.41],
      [0.62, 0.49, 0.4],
      [0.86, 0.42, 0.36],
    ],
    12,
  );
  team.add(kilt, ({ y }) => (y < 0.62 ? PAINT_SHADE : PAINT), "hips");
  body.add(
    new TorusGeometry(0.39, 0.055, 5, 12)
      .rotateX(Math.PI / 2)
      .scale(1.05, 1, 0.88)
      .translate(0, 0.85, 0),
    ROPE,
    "hips",
  );
  body.add(ellipsoid([0, 0.86, 0.39], [0.09, 0.075, 0.06], 6, 4), ROPE, "hips");
  const flap = (z: number): BufferGeometry =>
    lathe(
      [
        [-0.58, 0],
        [-0.46, 0.2, 0.03],
        [0, 0.17, 0.03],
      ],
      6,
    )
      .rotateX(-0.2 * Math.sign(z))
      .translate(0, 0.85, z);
  team.add(flap(0.36), PAINT, "hips");
  team.add(flap(-0.36), PAINT, stiff("hips", "tail1", 0.5));
}

/** Moss on the shoulders, and a sapling that sways on the scarf's bone. */
function sculptGarden({ skeleton, body }: Sculpture): void {
  for (const { sign } of SIDES) {
    body.add(ellipsoid([0.3 * sign, 1.7, -0.06], [0.24, 0.085, 0.28], 7, 4), MOSS, "chest");
  }
  const [x, y, z] = skeleton.at("scarf1");
  const at = (across: number, up: number, forward: number): Point => [x + across, y + up, z + forward];
  const sway = stiff("chest", "scarf1", 0.625);
  body.add(spike(at(0, -0.05, 0), at(-0.04, 0.5, -0.03), 0.034), BARK, sway);
  body.add(spike(at(-0.01, 0.18, 0), at(-0.1, 0.32, -0.16), 0.018, 4), BARK, sway);
  body.add(ellipsoid(at(-0.04, 0.47, -0.02), [0.15, 0.11, 0.15], 7, 4), LEAF, sway);
  body.add(ellipsoid(at(-0.11, 0.34, -0.17), [0.1, 0.075, 0.1], 6, 4), LEAF, sway);
  body.add(ellipsoid(at(0.03, 0.38, 0.1), [0.09, 0.07, 0.09], 6, 4), MOSS, sway);
  for (const blossom of [at(-0.16, 0.51, 0.04), at(-0.03, 0.5, 0.12), at(-0.2, 0.37, -0.16)]) {
    body.add(ellipsoid(blossom, [0.032, 0.032, 0.032], 5, 3), PETAL, sway);
  }
}
