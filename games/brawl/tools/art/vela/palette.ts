export const CHITIN = 0x8fd94e;
export const CHITIN_DARK = 0x3f9a4a;
export const CHITIN_PALE = 0xe2f7a8;
export const IVORY = 0xf7f3e8;
export const GOLD = 0xf5c044;
export const STEEL = 0xc9dcec;
export const EDGE = 0xbff6ff;
export const EBONY = 0x3a2a3e;
export const INK = 0x1d1a2e;
export const IRIS = 0xd8469e;
export const WHITE = 0xffffff;
/** On the team surface: a darker shade of the player's colour. */
export const TEAM_SHADE = 0xb4b4b4;
