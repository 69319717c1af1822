import type { Level } from "../rules/level/level.ts";

/** A level's colours. All are `#rrggbb`, so that two more digits give any of them an opacity. */
export interface Palette extends Readonly<Level["palette"]> {
  /** What the towers in the distance tend to. */
  readonly shade: string;
  /** What a shadow multiplies the sky by. */
  readonly shadow: string;
  /** The lit edge of the ground. */
  readonly rim: string;
}

export const WHITE = "#ffffff";
export const DANGER = "#ff3b5c";
/** Whoever is It wears this. */
export const IT = "#ff2447";
export const FONT = '"Avenir Next", "Century Gothic", Futura, "URW Gothic", system-ui, sans-serif';

export const cssOf = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

/** The colour that is `share` of the way from one to another. */
export function mix(from: string, to: string, share: number): string {
  const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  const blend = (at: number): number => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share);
  return cssOf((blend(1) << 16) | (blend(3) << 8) | blend(5));
}

export function withOpacity(colour: string, opacity: number): string {
  return colour + cssOf(Math.round(255 * Math.max(0, Math.min(1, opacity)))).slice(5);
}

export function paletteOf(given: Level["palette"]): Palette {
  const opaque = (key: keyof typeof given): string => given[key].slice(0, 7);
  const [sky, haze, ground, light] = [opaque("sky"), opaque("haze"), opaque("ground"), opaque("light")];
  return {
    sky,
    haze,
    ground,
    light,
    shade: mix(ground, sky, 0.6),
    shadow: mix("#5a5a80", sky, 0.25),
    rim: mix(light, haze, 0.3),
  };
}
