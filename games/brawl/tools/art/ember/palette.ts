export const FUR = 0xf5822a;
export const CREAM = 0xfff1d8;
export const SOOT = 0x33202b;
export const TROUSERS = 0x454c78;
export const GOLD = 0xffc83d;
export const IRIS = 0x19b89a;
export const MOUTH = 0xa82c40;
export const WHITE = 0xffffff;
/** On the team surface: a darker shade of the player's colour. */
export const TEAM_SHADE = 0xc4c4c4;
export const FLAME = 0xff5a10;
export const FLAME_HEART = 0xffe98a;
