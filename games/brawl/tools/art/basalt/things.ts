import { MathUtils } from "three";
import { aim, spike } from "../mesh/shapes.ts";
import type { ThingDesign } from "../things-document.ts";
import { column, hew, weathered } from "./masonry.ts";
import { DARK_STONE, MAGMA, PALE_STONE, STONE } from "./palette.ts";

/** A bundle of columns, 2.2 m tall. Its foot is broken off, since it may stand in mid-air. */
const pillar: ThingDesign = {
  sculpt({ body, glow }) {
    body.add(column(0.5, 1.8, 0).translate(0, -0.7, 0), weathered(PALE_STONE));
    body.add(column(0.42, 0.8, 0.6).rotateX(Math.PI).translate(0, -0.5, 0), DARK_STONE);
    for (const [index, height] of [1.5, 0.95, 1.3, 0.85, 1.6, 1.1].entries()) {
      const angle = (index / 6) * Math.PI * 2;
      const [x, z] = [Math.cos(angle) * 0.54, Math.sin(angle) * 0.54];
      body.add(
        column(0.25, 1.2)
          .rotateY((-index * Math.PI) / 3)
          .translate(x, height - 1.9, z),
        weathered(index % 2 === 0 ? STONE : DARK_STONE),
      );
      const [seamX, seamZ] = [Math.cos(angle + 0.52) * 0.5, Math.sin(angle + 0.52) * 0.5];
      glow.add(spike([seamX, -0.8, seamZ], [seamX, 0.8, seamZ], 0.09, 4), MAGMA);
    }
  },
  clips: {
    crumble: {
      ticks: 16,
      loops: false,
      at(progress) {
        const size = 1 - MathUtils.smoothstep(progress, 0.2, 1);
        return { turn: [0, 50 * progress, 14 * progress], scale: [size, size, size] };
      },
    },
  },
};

/** A crest of shards that leans the way it travels. The floor is 0.42 m below its middle. */
const shockwave: ThingDesign = {
  sculpt({ body, glow }) {
    const shards = [
      [0.1, 0, 1.05, 0.22],
      [-0.15, 0.25, 0.75, 0.19],
      [-0.2, -0.25, 0.8, 0.19],
      [-0.5, 0.05, 0.5, 0.17],
      [-0.78, -0.05, 0.3, 0.12],
    ] as const;
    for (const [x, z, height, radius] of shards) {
      body.add(
        aim(column(radius, height, -0.8), [x - 0.1, -0.55, z], [x + 0.3, 0.45, z * 1.5]),
        weathered(STONE),
      );
      glow.add(
        spike([x + 0.05, -0.48, z + 0.14], [x + 0.5 * height, height * 0.6 - 0.45, z + 0.2], radius * 0.7, 4),
        MAGMA,
      );
    }
    body.add(hew([0.08, 0.07, 0.07], { round: 0 }).rotateZ(0.6).translate(-0.3, 0.45, 0.1), PALE_STONE);
  },
  clips: {
    roll: {
      ticks: 8,
      loops: true,
      at(progress) {
        const heave = Math.sin(progress * Math.PI * 2) * 0.16;
        return { move: [0, heave * 0.42, 0], scale: [1 - heave / 2, 1 + heave, 1] };
      },
    },
  },
};

export const things: Record<string, ThingDesign> = { pillar, shockwave };
