import { ellipsoid, spike } from "../mesh/shapes.ts";
import type { ThingDesign } from "../things-document.ts";
import { bolt, feather, starburst } from "./motifs.ts";
import { DOWN, LIGHTNING, PLUMAGE_LIGHT, STORM, STORM_DARK, WHITE } from "./palette.ts";

const wave = (progress: number, times = 1) => Math.sin(progress * times * Math.PI * 2);

const orb: ThingDesign = {
  sculpt({ glow, team }) {
    glow.add(ellipsoid([0, 0, 0.06], [0.14, 0.14, 0.17], 8, 6), WHITE);
    glow.add(ellipsoid([0, 0, -0.06], [0.14, 0.14, 0.17], 8, 6), WHITE);
    team.add(ellipsoid([0, 0, 0], [0.21, 0.21, 0.1], 12, 8), WHITE);
    for (const ray of starburst(0.42)) glow.add(ray, LIGHTNING);
  },
  clips: {
    fly: {
      ticks: 24,
      loops: true,
      at(progress) {
        const size = 1 + 0.12 * wave(progress, 3);
        return { turn: [0, 0, -360 * progress], scale: [size, size, size] };
      },
    },
  },
};

/** Two quills joined at an elbow, each turned broadside to the camera. */
const boomerang: ThingDesign = {
  sculpt({ body, team }) {
    for (const degrees of [-128, 128]) {
      const lay = (length: number, halfWidth: number, thickness: number) =>
        feather([0, 0, 0], [0, length, 0], halfWidth)
          .scale(thickness, 1, 1)
          .rotateY(Math.PI / 2)
          .rotateZ(((degrees - 90) * Math.PI) / 180)
          .translate(0.16, 0, 0);
      team.add(lay(0.48, 0.11, 1), WHITE);
      body.add(lay(0.34, 0.07, 2), DOWN);
    }
    body.add(ellipsoid([0.15, 0, 0], [0.06, 0.06, 0.05], 6, 4), PLUMAGE_LIGHT);
  },
};

/** It scowls, and dangles a bolt in its owner's colour. */
const cloud: ThingDesign = {
  sculpt({ body, glow, team }) {
    for (const [x, y, radius] of [
      [0, 0.02, 0.3],
      [-0.32, -0.04, 0.22],
      [0.33, -0.03, 0.23],
      [-0.16, 0.2, 0.2],
      [0.14, 0.22, 0.22],
      [0.53, -0.09, 0.13],
      [-0.52, -0.09, 0.12],
    ] as const) {
      body.add(ellipsoid([x, y, 0], [radius, radius * 0.85, radius], 8, 6), y > 0 ? STORM : STORM_DARK);
    }
    for (const z of [-0.28, 0.28]) {
      for (const x of [-1, 1])
        glow.add(spike([0.17 * x, 0.08, z * 0.9], [0.03 * x, -0.02, z * 1.1], 0.045, 4), WHITE);
    }
    team.add(bolt(0.46, 0.06).translate(0, -0.4, 0), WHITE);
  },
  clips: {
    gather: {
      ticks: 36,
      loops: false,
      at(progress) {
        const size = 0.2 + 0.8 * Math.sqrt(progress);
        return { scale: [size, size, size] };
      },
    },
    wait: { ticks: 60, loops: true, at: (progress) => ({ move: [0, 0.05 * wave(progress), 0] }) },
    rumble: {
      ticks: 6,
      loops: false,
      at: (progress) => ({
        move: [0.06 * wave(progress, 2), 0, 0],
        scale: [1 + 0.3 * progress, 1 + 0.3 * progress, 1],
      }),
    },
  },
};

const strike: ThingDesign = {
  sculpt({ glow }) {
    glow.add(bolt(1.7, 0.08).translate(0.1, 0.35, 0), LIGHTNING);
  },
};

export const things: Record<string, ThingDesign> = { orb, feather: boomerang, cloud, bolt: strike };
