export const PLUMAGE = 0x8a6a9e;
export const PLUMAGE_DARK = 0x4c3a6b;
export const PLUMAGE_LIGHT = 0xc3a9d4;
export const DOWN = 0xfff3df;
export const INK = 0x20162e;
export const AMBER = 0xffb41f;
export const HORN = 0xff8f2b;
export const GOLD = 0xffd84a;
export const LIGHTNING = 0xfff27a;
export const STORM = 0x77799e;
export const STORM_DARK = 0x55547a;
export const MOUTH = 0xa82c40;
export const WHITE = 0xffffff;
/** On the team surface: a darker shade of the player's colour. */
export const TEAM_SHADE = 0xa8a8a8;
