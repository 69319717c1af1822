import type { FighterDesign } from "../fighter-document.ts";
import { commonClips } from "../rig/common.ts";
import { aerialAttacks } from "./aerial-attacks.ts";
import { bearing } from "./bearing.ts";
import { sculptBody } from "./body.ts";
import { BODY, BUILD } from "./build.ts";
import { grabs } from "./grabs.ts";
import { groundAttacks } from "./ground-attacks.ts";
import { sculptHead } from "./head.ts";
import { sculptLimbs } from "./limbs.ts";
import { CORE_LIGHT } from "./palette.ts";
import { smashes } from "./smashes.ts";
import { specials } from "./specials.ts";
import { AIRBORNE, GUARD } from "./stances.ts";
import { things } from "./things.ts";

/** A stone golem, 2.05 m tall, with a molten core, fists like boulders and a sapling on his back. */
export const basalt: FighterDesign = {
  build: BUILD,
  glow: CORE_LIGHT,
  sculpt(sculpture) {
    sculptHead(sculpture);
    sculptBody(sculpture);
    sculptLimbs(sculpture);
  },
  clips: {
    ...commonClips(BUILD, BODY, GUARD, AIRBORNE),
    ...bearing,
    ...groundAttacks,
    ...smashes,
    ...aerialAttacks,
    ...grabs,
    ...specials,
  },
  things,
};
