import type { FighterDesign } from "../fighter-document.ts";
import { aerialAttacks } from "./aerial-attacks.ts";
import { bearing } from "./bearing.ts";
import { sculptBody } from "./body.ts";
import { BUILD } from "./build.ts";
import { sculptGlaive } from "./glaive.ts";
import { grabs } from "./grabs.ts";
import { groundAttacks } from "./ground-attacks.ts";
import { sculptHead } from "./head.ts";
import { EDGE } from "./palette.ts";
import { specials } from "./specials.ts";

/** A mantis knight, 1.9 m to the top of her helm, with a plume, a tabard and a glaive longer than she is tall. */
export const vela: FighterDesign = {
  build: BUILD,
  glow: EDGE,
  sculpt(sculpture) {
    sculptHead(sculpture);
    sculptBody(sculpture);
    sculptGlaive(sculpture);
  },
  clips: { ...bearing, ...groundAttacks, ...aerialAttacks, ...grabs, ...specials },
};
