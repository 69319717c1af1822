import type { BufferGeometry } from "three";
import type { Sculpture } from "../fighter-document.ts";
import { aim, ellipsoid, lathe, type Point, sheet, spike } from "../mesh/shapes.ts";
import { onGlaive } from "./build.ts";
import { EBONY, EDGE, GOLD, STEEL, WHITE } from "./palette.ts";

/** Metres along the glaive, then the heights of the blade's back and of its edge. */
const BLADE = [
  [0.86, 0.025, -0.03],
  [0.93, 0.04, -0.11],
  [1.06, 0.035, -0.14],
  [1.2, 0.04, -0.13],
  [1.33, 0.06, -0.085],
  [1.45, 0.09, -0.005],
  [1.55, 0.135, 0.13],
] as const;

export function sculptGlaive({ body, team, metal, glow }: Sculpture): void {
  const origin = onGlaive(0);
  const lay = (part: BufferGeometry) => aim(part, origin, onGlaive(1));
  const haft = lathe(
    [
      [-0.62, 0.026],
      [0.84, 0.026],
    ],
    6,
  );
  body.add(lay(haft), EBONY, "glaive");
  body.add(lay(spike([0, -0.58, 0], [0, -0.76, 0], 0.048, 6)), GOLD, "glaive");
  body.add(lay(ellipsoid([0, 0.84, 0], [0.05, 0.06, 0.075], 8, 5)), GOLD, "glaive");
  team.add(
    lay(
      lathe(
        [
          [0.58, 0.026],
          [0.6, 0.04],
          [0.78, 0.04],
          [0.8, 0.026],
        ],
        6,
      ),
    ),
    WHITE,
    "glaive",
  );
  team.add(spike([0, 0, 0.8], [0, -0.17, 0.56], 0.045).translate(...origin), WHITE, "glaive");
  body.add(spike([0, 0.02, 0.86], [0, 0.18, 1], 0.03, 4).translate(...origin), GOLD, "glaive");

  for (const sign of [1, -1]) {
    const line = (share: number, thickness: number) =>
      BLADE.map(([z, back, edge]): Point => [thickness * sign, back + (edge - back) * share, z]);
    const band = (...rows: Point[][]) => sheet(sign > 0 ? rows : rows.toReversed()).translate(...origin);
    metal.add(band(line(0, 0), line(0.2, 0.02), line(0.7, 0.012)), STEEL, "glaive");
    glow.add(band(line(0.7, 0.012), line(1, 0)), EDGE, "glaive");
  }
}
