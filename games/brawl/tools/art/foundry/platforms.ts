import { box } from "../mesh/shapes.ts";
import { block, boss, rod } from "../stage/forms.ts";
import type { Platform } from "../stage/layout.ts";
import { grounded, type Sculpture } from "../stage/sculpture.ts";
import { BRASS, DARK_IRON, IRON, STEEL, WARNING } from "./palette.ts";

/** A steel deck with a striped edge. */
function addDeck(metal: Sculpture, { left, right, y }: Platform): void {
  const [x, width] = [(left + right) / 2, right - left];
  metal.add(box([x, y - 0.04, -0.25], [width, 0.08, 1.5]), STEEL);
  const stripes = 2 * Math.round(width / 0.6) + 1;
  for (let stripe = 0; stripe < stripes; stripe++) {
    metal.add(
      box([left + ((stripe + 0.5) * width) / stripes, y - 0.17, -0.25], [width / stripes, 0.18, 1.44]),
      stripe % 2 ? DARK_IRON : WARNING,
    );
  }
}

/** It hangs from two cables behind the play plane, which run up out of sight. */
export function addLift(metal: Sculpture, platform: Platform): void {
  const { left, right, y } = platform;
  const x = (left + right) / 2;
  addDeck(metal, platform);
  for (const end of [left + 0.15, right - 0.15])
    metal.add(rod([end, y, -0.95], [x, y + 2.5, -0.95], 0.045), IRON);
  metal.add(
    boss(
      [x, y + 2.6, -1.05],
      [
        [0, 0.28],
        [0.2, 0.28],
        [0.24, 0.1],
      ],
    ),
    BRASS,
  );
  for (const side of [-0.22, 0.22])
    metal.add(rod([x + side, y + 2.6, -0.95], [x + side, y + 32, -0.95], 0.03), IRON);
}

/** It is bracketed to posts on the back land, which no cut reaches. */
export function addGantry(metal: Sculpture, platform: Platform, back: number): void {
  const { left, right, y } = platform;
  addDeck(metal, platform);
  for (const x of [left + 0.3, right - 0.3]) {
    metal.add(block([x, 0, back - 0.4], [0.26, y - 0.1, 0.26]), grounded(IRON));
    metal.add(box([x, y - 0.2, (back - 1.4) / 2], [0.2, 0.2, -back - 0.3]), IRON);
    metal.add(rod([x, y - 1.3, back - 0.4], [x, y - 0.25, -0.8], 0.08), IRON);
  }
}
