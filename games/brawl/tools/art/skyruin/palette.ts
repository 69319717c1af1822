export const GRASS = 0x74b94a;
export const MOSS = 0x4f9648;
export const EARTH = 0xa87a58;
export const ROCK = 0x8f7c84;
export const DEEP_ROCK = 0x5b5680;
export const FLAGSTONE = 0xd9c9a8;
export const MARBLE = 0xe6dcc8;
/** Cooler and darker than the platforms, so that what is only scenery falls back. */
export const OLD_STONE = 0xaaaebc;
export const GILT = 0xe3ad45;
export const BARK = 0x6e4c44;
export const LEAF = 0x4aa568;
export const BLOSSOM = 0xf5a3bf;
export const BANNER = 0x7a4a9e;
export const CRYSTAL = 0x74dcf0;
export const CRYSTAL_GLOW = 0x1c86ac;
export const HAZE = 0xaac6e8;
