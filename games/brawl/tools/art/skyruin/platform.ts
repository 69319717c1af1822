import type { Dice } from "../mesh/dice.ts";
import { box, spike } from "../mesh/shapes.ts";
import type { Surface } from "../mesh/surface.ts";
import type { Platform } from "../stage-layout.ts";
import { CRYSTAL, GILT, MARBLE, ROCK } from "./palette.ts";

/** The front stays close to the play plane: from below, a deeper slab would cut off a fighter's feet. */
const FRONT_Z = 0.5;
const BACK_Z = -1;

/** A thin, gilt-edged slab, held up by a crystal behind the play plane. */
export function addPlatform(
  stone: Surface,
  crystals: Surface,
  dice: Dice,
  { left, right, y }: Platform,
): void {
  const width = right - left;
  const x = (left + right) / 2;
  const z = (FRONT_Z + BACK_Z) / 2;
  const depth = FRONT_Z - BACK_Z;
  const slabs = Math.max(1, Math.round(width / 0.7));
  for (let slab = 0; slab < slabs; slab++) {
    const centre = left + ((slab + 0.5) * width) / slabs;
    stone.add(
      box([centre, y - 0.06, z], [width / slabs, 0.12, depth]),
      dice.shade(MARBLE, 0.05).multiplyScalar(slab % 2 ? 0.84 : 1),
    );
    stone.add(box([centre, y - 0.23, z], [(width / slabs) * 0.7, 0.1, depth - 0.2]), dice.shade(ROCK));
  }
  stone.add(box([x, y - 0.155, z], [width - 0.06, 0.07, depth - 0.04]), GILT);
  stone.add(box([x, y - 0.31, -0.62], [0.42, 0.1, 0.42]), GILT);
  crystals.add(spike([x, y - 0.3, -0.62], [x, y - 0.85, -0.62], 0.19), () => dice.shade(CRYSTAL, 0.3));
}
