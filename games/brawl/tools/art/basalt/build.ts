import type { Body } from "../rig/grips.ts";
import type { Build } from "../rig/skeleton.ts";

export const BODY: Body = { radius: 0.55, height: 2.05 };

/** The ears' bones carry the brows, the tail's the back of the cloth, and the scarf's the sapling. */
export const BUILD: Build = {
  hips: [0, 0.74, 0],
  chest: [0, 1, 0],
  neck: [0, 1.66, 0.2],
  eyes: [0, 1.85, 0.27],
  jaw: [0, 1.7, 0.14],
  ear: [0.19, 1.97, 0.38],
  shoulder: [0.64, 1.5, -0.04],
  armLength: 1,
  hipJoint: [0.25, 0.68, 0],
  legLength: 0.52,
  chains: [
    { name: "tail", parent: "hips", start: [0, 0.85, -0.36], links: 1, linkLength: 0.5 },
    { name: "scarf", parent: "chest", start: [-0.36, 1.75, -0.16], links: 1, linkLength: 0.5 },
  ],
};
