import type { FighterDesign } from "../fighter-document.ts";
import { commonClips } from "../rig/common.ts";
import { aerialAttacks } from "./aerial-attacks.ts";
import { sculptBody } from "./body.ts";
import { fireball, sculptFlames } from "./fire.ts";
import { groundAttacks } from "./ground-attacks.ts";
import { sculptHead } from "./head.ts";
import { jabs } from "./jabs.ts";
import { FLAME } from "./palette.ts";
import { smashes } from "./smashes.ts";
import { specials } from "./specials.ts";
import { AIRBORNE, BUILD, GUARD } from "./stances.ts";
import { throws } from "./throws.ts";
import { victory } from "./victory.ts";

/** A fox martial artist, 1.6 m to the ear tips, with big gloves, a scarf and a brush of a tail. */
export const ember: FighterDesign = {
  build: BUILD,
  glow: FLAME,
  things: { fireball },
  sculpt(sculpture) {
    sculptHead(sculpture);
    sculptBody(sculpture);
    sculptFlames(sculpture);
  },
  clips: {
    ...commonClips(BUILD, { radius: 0.35, height: 1.6 }, GUARD, AIRBORNE),
    victory,
    ...jabs,
    ...groundAttacks,
    ...smashes,
    ...throws,
    ...specials,
    ...aerialAttacks,
  },
};
