import { choices } from "trifulca";
import type { Content } from "./level/level.ts";

export const COLOURS = {
  red: 0xe8554e,
  yellow: 0xf2c14e,
  blue: 0x4d9de0,
  green: 0x5cc98a,
  pink: 0xef7fb4,
  orange: 0xf08a3c,
  violet: 0x9b7ede,
  teal: 0x3cc8c8,
} as const;

/** Every build is one unit high and jumps alike, so that any of them can finish any level, and times compare. */
export const HEIGHT = 1;
export const WIDTHS = { slim: 0.625, square: 1, wide: 1.375 } as const;

const labelled = (names: readonly string[]): Record<string, string> =>
  Object.fromEntries(["any", ...names].map((name) => [name, name.charAt(0).toUpperCase() + name.slice(1)]));

export const Rules = choices("rules", {
  level: {
    label: "Level",
    among: ({ levels }: Content) => Object.fromEntries(levels.map(({ name, title }) => [name, title])),
  },
});

export const Pick = choices("pick", {
  colour: { label: "Colour", among: labelled(Object.keys(COLOURS)) },
  build: { label: "Build", among: labelled(Object.keys(WIDTHS)) },
});

/** What a pick stands for. "any" goes by seat, so that neighbours differ. */
export function picked(values: Readonly<Record<string, number>>, name: string, seat: number): number {
  const all = Object.values(values);
  return values[name] ?? all[seat % all.length] ?? 0;
}
