import type { FighterDesign } from "../fighter-document.ts";
import { loop } from "../rig/clip.ts";
import { commonClips } from "../rig/common.ts";
import { aerialAttacks } from "./aerial-attacks.ts";
import { sculptBody } from "./body.ts";
import { BODY, BUILD } from "./build.ts";
import { flight } from "./flight.ts";
import { grabs, HOLDING } from "./grabs.ts";
import { groundAttacks } from "./ground-attacks.ts";
import { sculptHead } from "./head.ts";
import { LIGHTNING } from "./palette.ts";
import { specials } from "./specials.ts";
import { AIRBORNE, GUARD } from "./stances.ts";
import { things } from "./things.ts";

/** An owl storm-wizard, 1.15 m to the middle of her floppy hat, with a cape and wings for arms. */
export const pip: FighterDesign = {
  build: BUILD,
  glow: LIGHTNING,
  sculpt(sculpture) {
    sculptHead(sculpture);
    sculptBody(sculpture);
  },
  clips: {
    ...commonClips(BUILD, BODY, GUARD, AIRBORNE),
    holding: loop(40, HOLDING, [20, { shift: [0, -0.16] }]),
    ...flight,
    ...groundAttacks,
    ...aerialAttacks,
    ...grabs,
    ...specials,
  },
  things,
};
