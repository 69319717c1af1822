export const IRON = 0x7a7c94;
export const DARK_IRON = 0x484a60;
/** Lighter than any scenery, for what can be stood on. */
export const STEEL = 0xc4cadc;
export const BRASS = 0xc89448;
export const COPPER = 0xa86a50;
export const BRICK = 0x94707a;
export const BASALT = 0x504a6c;
/** Rock that the lava lights from below. */
export const SCORCHED = 0xc8583c;
export const EMBER = 0xff5a14;
export const FLAME = 0xffc860;
export const WARNING = 0xf0b428;
