export const GRASS = 0x74b94a;
export const MOSS = 0x4f9648;
export const EARTH = 0xb88c68;
export const ROCK = 0xb09a98;
export const DEEP_ROCK = 0x7c78a0;
export const FLAGSTONE = 0xd9c9a8;
export const MARBLE = 0xe6dcc8;
/** Cooler and darker than the platforms, so that what is only scenery falls back. */
export const OLD_STONE = 0xb8bcca;
export const GILT = 0xe3ad45;
export const BARK = 0x86625a;
export const LEAF = 0x4aa568;
export const BLOSSOM = 0xf5a3bf;
export const BANNER = 0x8d62b0;
export const CRYSTAL = 0x74dcf0;
export const CRYSTAL_GLOW = 0x1c86ac;
export const HAZE = 0xaac6e8;
