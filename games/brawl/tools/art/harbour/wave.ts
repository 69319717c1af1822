import { Color, MathUtils } from "three";
import { Dice } from "../mesh/dice.ts";
import { type Point, sheet } from "../mesh/shapes.ts";
import { lump } from "../stage/forms.ts";
import { graded, Part } from "../stage/sculpture.ts";
import type { StageDesign } from "../stage/stage-files.ts";

/** From the tail, over the crest and round the curl to the foot. */
const PROFILE = [
  [-2.6, 0],
  [-1.6, 0.35],
  [-0.9, 0.95],
  [-0.35, 1.5],
  [0.25, 1.7],
  [0.75, 1.45],
  [0.8, 1.1],
  [0.4, 1.15],
  [0.15, 0.8],
  [0.3, 0.3],
  [0.9, 0],
] as const;

function wave(): Part {
  const dice = new Dice(4);
  const body = new Part("waveBody");
  const sections = [
    [1.1, 0],
    [1, 0.55],
    [0.6, 0.92],
    [0, 1],
    [-0.6, 0.92],
    [-1, 0.55],
    [-1.1, 0],
  ] as const;
  const rows = sections.map(([z, size]) =>
    PROFILE.map(([x, y]): Point => [x * (0.6 + 0.4 * size), y * size, z]),
  );
  body.of("surf").add(sheet(rows), (_, rise) => new Color(0x1870b0).lerp(new Color(0x78f0e8), rise));
  for (let puff = 0; puff < 26; puff++) {
    const [z, size] = [dice.spread(0.85), dice.between(0.13, 0.26)];
    const at: Point =
      puff < 17
        ? [dice.between(-0.1, 0.8), 1.62 - z * z * 0.6 + dice.spread(0.1), z]
        : [dice.between(-1.6, 0.9), 0.08, Math.sign(z)];
    body.of("surf").add(lump(dice, at, [size * 1.2, size, size]), graded(0xc8f0ff, 0xffffff));
  }
  // Arrows along the floor show which way it will roll.
  const arrows = new Part("waveArrows");
  for (let arrow = 0; arrow < 4; arrow++) {
    const chevron = [0, 0.3].map((ahead) =>
      [-1, 0, 1].map(
        (side): Point => [1.8 + arrow * 0.9 + ahead - Math.abs(side) * 0.38, 0.7 + side * 0.45, 0],
      ),
    );
    arrows.of("signal").add(sheet(chevron), 0x70f0ff, () => 1 - arrow * 0.2);
  }
  const part = new Part("wave");
  part.children.push(body, arrows);
  return part;
}

export const harbourThings: NonNullable<StageDesign["things"]> = {
  parts: () => [wave()],
  clips: {
    "wave.warn": {
      ticks: 120,
      at(progress) {
        const size = 0.25 + 0.6 * progress;
        return {
          waveBody: [size, size * (1 + 0.18 * Math.sin(progress * 25)), 1],
          waveArrows: [0.75 + 0.25 * ((progress * 3.99) % 1), 1, 1],
        };
      },
    },
    "wave.roll": {
      ticks: 104,
      at(progress) {
        const size = MathUtils.lerp(0.85, 1, Math.min(1, progress * 12));
        return { waveBody: [size, size * (1 + 0.06 * Math.sin(progress * 30)), 1], waveArrows: [0, 0, 0] };
      },
    },
  },
};
