import type { Sound } from "trifulca/client";
import { hiss, metal, thump, tone } from "./layers.ts";

const SAW = { wave: "sawtooth" } as const;
const SQUARE = { wave: "square" } as const;
const TRIANGLE = { wave: "triangle" } as const;
const BLOWN = { attackSeconds: 0.025, sustain: 0.7 };

/** The instruments that any of Brawl's tunes may name. Each is described as it plays a4. */
export const BAND: Readonly<Record<string, Sound>> = {
  brass: [
    tone(439, 0.25, 0.29, { ...SAW, ...BLOWN, lowpassHz: [900, 3000], sweepSeconds: 0.06, vibratoCents: 9 }),
    tone(441.5, 0.25, 0.12, { ...SAW, ...BLOWN, lowpassHz: 2000 }),
  ],
  flute: [
    tone(440, 0.3, 0.32, { ...TRIANGLE, ...BLOWN, attackSeconds: 0.04, vibratoCents: 14 }),
    hiss(2400, 0.1, 0.05, { attackSeconds: 0.02 }),
  ],
  accordion: [
    tone(438.5, 0.2, 0.12, { ...SQUARE, ...BLOWN, lowpassHz: 2600 }),
    tone(441.5, 0.2, 0.27, { ...SAW, ...BLOWN, lowpassHz: 3000 }),
  ],
  fuzz: [
    tone(440, 0.3, 0.18, {
      ...SAW,
      sustain: 0.6,
      lowpassHz: [2800, 1500],
      q: 4,
      drive: 2.5,
      vibratoCents: 12,
    }),
    tone(220.5, 0.3, 0.08, { ...SQUARE, sustain: 0.7, lowpassHz: 1400 }),
  ],
  strings: [tone(440, 0.5, 0.11, { ...SAW, attackSeconds: 0.07, sustain: 0.8, lowpassHz: 1500 })],
  pluck: [tone(440, 0.35, 0.3, { ...SAW, lowpassHz: [3200, 500] })],
  bell: [tone(440, 1.1, 0.25), tone(1320, 0.4, 0.07), tone(2376, 0.15, 0.04)],
  bass: [
    tone(440, 0.2, 0.2, { ...SAW, sustain: 0.55, lowpassHz: [1300, 380] }),
    tone(440, 0.25, 0.06, { sustain: 0.7 }),
  ],
  kick: [thump(150, 48, 0.2, 0.42, { drive: 1.5, sweepSeconds: 0.07 }), hiss(2200, 0.015, 0.25)],
  snare: [hiss(2600, 0.19, 0.6, { q: 0.6 }), thump(240, 170, 0.1, 0.2, { drive: 1 })],
  hat: [hiss(7500, 0.05, 0.45, { highpassHz: 5000 })],
  tom: [thump(170, 92, 0.3, 0.22, { drive: 1.5 }), hiss(700, 0.04, 0.35)],
  crash: [hiss([6500, 4200], 1.5, 0.26, { q: 0.7 })],
  anvil: [...metal(988, 0.4, 0.3), hiss(4200, 0.025, 0.5)],
};
