export const TIMBER = 0x8c6450;
export const TARRED = 0x4a3a44;
/** Lighter than any scenery, for what can be stood on. */
export const DECK = 0xffdcae;
export const ROPE = 0xd8bc90;
export const IRON = 0x48506a;
export const CRANE = 0x3f8088;
export const WHITEWASH = 0xf0e4dc;
export const SIGNAL_RED = 0xc84a48;
export const CLIFF = 0x8a7488;
export const WET_ROCK = 0x3c3c5c;
export const HEATH = 0x6c8a5c;
export const LAMP = 0xffc870;
export const SAIL = 0xf8dcc0;
export const WALLS = [0xe8cdb0, 0xd89888, 0x98b0b8, 0xe0b878, 0xc8b8c8];
export const ROOFS = [0xa85448, 0x585878, 0x94604c];
