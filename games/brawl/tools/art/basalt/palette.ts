export const STONE = 0x9094a0;
export const PALE_STONE = 0xc0bdb8;
export const DARK_STONE = 0x62657a;
export const CRACK = 0x211c2b;
export const MOSS = 0x6fae35;
export const LEAF = 0x9be04a;
export const BARK = 0x7a4c2c;
export const ROPE = 0xd9b574;
export const PETAL = 0xfff4e0;
/** What the glow surface gives off, and two paints for it. */
export const CORE_LIGHT = 0xff7a14;
export const MAGMA = 0x804010;
export const HOT_MAGMA = 0xffe48a;
/** On the team surface: the player's colour, and a darker shade of it. */
export const PAINT = 0xf2f2f2;
export const PAINT_SHADE = 0xb4b4b4;
