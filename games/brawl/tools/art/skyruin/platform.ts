import { box, type Point } from "../mesh/shapes.ts";
import { turned } from "../stage/forms.ts";
import type { Platform } from "../stage/layout.ts";
import { graded, type Part } from "../stage/sculpture.ts";
import { crystalShard } from "./growth.ts";
import { CRYSTAL, DEEP_CRYSTAL, GILT, MARBLE, OLD_STONE } from "./palette.ts";

/** The front stays close to the play plane: from below, a deeper slab would cut off a fighter's feet. */
const FRONT_Z = 0.5;
const BACK_Z = -1;

/** A thin, gilt-edged slab, held up by a crystal behind the play plane. */
export function addPlatform(part: Part, { left, right, y }: Platform): void {
  const [x, z] = [(left + right) / 2, (FRONT_Z + BACK_Z) / 2];
  const [width, depth] = [right - left, FRONT_Z - BACK_Z];
  const plain = part.of("plain");
  part.of("masonry").add(box([x, y - 0.06, z], [width, 0.12, depth]), MARBLE);
  plain.add(box([x, y - 0.155, z], [width - 0.06, 0.07, depth - 0.04]), GILT);
  for (let dentil = 0.5; dentil < 9; dentil++)
    plain.add(box([left + (dentil * width) / 9, y - 0.24, z], [0.22, 0.11, depth - 0.16]), OLD_STONE);
  const socket: Point = [x, y - 0.3, -0.55];
  plain.add(
    turned(
      socket,
      [
        [-0.16, 0.2],
        [0, 0.42],
      ],
      6,
    ),
    GILT,
  );
  part.of("crystal").add(crystalShard(socket, [x, y - 1, socket[2]], 0.85), graded(CRYSTAL, DEEP_CRYSTAL));
}
