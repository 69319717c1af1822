export const GRASS = 0x7cbb4e;
export const MOSS = 0x4f9648;
export const EARTH = 0xb88c68;
export const DEEP_ROCK = 0x7c78a0;
export const MARBLE = 0xf6eedc;
/** Cooler and darker than the platforms, so that what is only scenery falls back. */
export const OLD_STONE = 0xc8c8d2;
export const GILT = 0xe8b450;
export const BARK = 0x86625a;
export const BANNER = 0x7c5cb4;
export const CRYSTAL = 0x9cf0ff;
export const DEEP_CRYSTAL = 0x1c78c0;

/** The shaded and the sunlit colour of a tree. */
export type Leaves = readonly [shade: number, light: number];
export const LEAF: Leaves = [0x2c7a62, 0x8ccf68];
export const BLOSSOM: Leaves = [0xc878b0, 0xffd2de];
