import type { FighterDesign } from "../fighter-document.ts";
import { commonClips } from "../rig/common.ts";
import { aerialAttacks } from "./aerial-attacks.ts";
import { sculptBody } from "./body.ts";
import { groundAttacks } from "./ground-attacks.ts";
import { sculptHead } from "./head.ts";
import { AIRBORNE, BUILD, GUARD } from "./stances.ts";

/** A fox martial artist, 1.6 m to the ear tips, with big gloves, a scarf and a brush of a tail. */
export const ember: FighterDesign = {
  build: BUILD,
  sculpt(sculpture) {
    sculptHead(sculpture);
    sculptBody(sculpture);
  },
  clips: {
    ...commonClips(BUILD, { radius: 0.35, height: 1.6 }, GUARD, AIRBORNE),
    ...groundAttacks,
    ...aerialAttacks,
  },
};
