import type { FighterDesign } from "../fighter-document.ts";
import { movementClips } from "../rig/movement.ts";
import { aerialAttacks } from "./aerial-attacks.ts";
import { sculptBody } from "./body.ts";
import { groundAttacks } from "./ground-attacks.ts";
import { sculptHead } from "./head.ts";
import { AIRBORNE, GUARD } from "./stances.ts";

/** A fox martial artist, 1.6 m to the ear tips, with big gloves, a scarf and a brush of a tail. */
export const ember: FighterDesign = {
  build: {
    hips: [0, 0.64, 0],
    chest: [0, 0.78, 0],
    neck: [0, 1.04, 0],
    eyes: [0, 1.235, 0.02],
    jaw: [0, 1.145, 0.12],
    ear: [0.115, 1.35, -0.02],
    shoulder: [0.18, 0.95, 0],
    armLength: 0.38,
    hipJoint: [0.09, 0.6, 0],
    legLength: 0.5,
    chains: [
      { name: "tail", parent: "hips", start: [0, 0.62, -0.08], links: 4, linkLength: 0.17 },
      { name: "scarf", parent: "chest", start: [0, 1.03, -0.13], links: 4, linkLength: 0.13 },
    ],
  },
  sculpt(sculpture) {
    sculptHead(sculpture);
    sculptBody(sculpture);
  },
  clips: { ...movementClips(GUARD, AIRBORNE), ...groundAttacks, ...aerialAttacks },
};
