/** What the rules' effects sound like. */
import type { Sound } from "trifulca/client";
import type { Element } from "../../rules/index.ts";
import { hiss, metal, roar, run, thump, tone } from "./layers.ts";

const BUZZ = { wave: "sawtooth", lowpassHz: 4000, drive: 3 } as const;

/** The body of a blow, by its strength. Its element is laid over it. */
export const BLOWS = {
  light: [thump(260, 95, 0.14, 0.4), hiss([2400, 1100], 0.09, 0.9)],
  medium: [thump(220, 62, 0.22, 0.46), hiss([2200, 600], 0.14, 0.9), roar([1800, 300], 0.15, 0.25)],
  heavy: [
    thump(200, 46, 0.42, 0.52, { drive: 4, sweepSeconds: 0.16 }),
    hiss([3000, 900], 0.09, 0.9),
    roar([2600, 180], 0.42, 0.4, { drive: 6 }),
  ],
} as const satisfies Record<string, Sound>;

/** Over a blow that is likely to end a life. */
export const FATAL: Sound = [
  ...metal(1175, 1.3, 0.36),
  tone([2400, 500], 0.5, 0.1, BUZZ),
  thump(90, 36, 0.8, 0.16, { delaySeconds: 0.05 }),
];

/** An element as it strikes or bursts. */
export const BURSTS: Readonly<Record<Element, Sound>> = {
  plain: [hiss([1400, 500], 0.14, 1.1)],
  fire: [roar([2600, 350], 0.55, 0.36, { attackSeconds: 0.02 }), hiss([4200, 2200], 0.35, 0.16)],
  stone: [
    thump(130, 55, 0.2, 0.2),
    roar([1000, 160], 0.4, 0.4),
    ...[0.04, 0.1, 0.17].map((delaySeconds) => hiss(1500 - 4000 * delaySeconds, 0.06, 0.7, { delaySeconds })),
  ],
  wind: [hiss([2200, 450], 0.4, 1.5, { q: 3, attackSeconds: 0.03 })],
  blade: [hiss([6000, 2200], 0.16, 0.6, { q: 2 }), ...metal(1760, 0.35, 0.13)],
  spark: [
    ...run([95, 140, 75, 120], 0.04, tone(0, 0.08, 0.28, { ...BUZZ, highpassHz: 700, drive: 8 })),
    tone([2600, 300], 0.16, 0.16, BUZZ),
  ],
  water: [
    hiss([700, 2800], 0.5, 0.7, { attackSeconds: 0.02 }),
    roar([800, 250], 0.3, 0.25),
    ...[300, 470, 380].map((hz, index) => tone([hz, hz * 2.4], 0.08, 0.16, { delaySeconds: index * 0.07 })),
  ],
};

/** A blow that did not land. */
export const BLOCKS = {
  armour: [thump(150, 80, 0.14, 0.35), ...metal(310, 0.3, 0.26)],
  shield: [thump(420, 210, 0.12, 0.26), tone([880, 700], 0.2, 0.16), hiss(3000, 0.04, 0.4)],
  shieldBreak: [
    thump(240, 50, 0.4, 0.42),
    hiss([6000, 2500], 0.6, 0.5),
    ...run([2637, 2093, 1661, 1245, 988, 740], 0.07, tone(0, 0.4, 0.22)),
  ],
  parried: [...metal(1480, 0.8, 0.36), hiss(4500, 0.06, 0.6), thump(300, 150, 0.1, 0.25)],
} as const satisfies Record<string, Sound>;

export const KNOCKOUT: Sound = [
  thump(150, 32, 1.2, 0.55, { drive: 4, sweepSeconds: 0.45 }),
  roar([4200, 110], 1.7, 0.5, { drive: 7 }),
  tone([1500, 110], 0.8, 0.12, BUZZ),
  hiss([900, 4500], 1, 0.25, { q: 4, attackSeconds: 0.1, delaySeconds: 0.1 }),
];

export const BOUNCE: Sound = [thump(150, 52, 0.22, 0.42), roar([1300, 200], 0.2, 0.32)];

export const CRUMBLE: Sound = [
  roar([700, 90], 0.9, 0.5),
  ...[900, 1400, 650, 1100, 500].map((hz, index) =>
    hiss(hz, 0.09, 1.1 - index * 0.13, { q: 2, delaySeconds: 0.03 + index * 0.085 }),
  ),
];

/** A hollow wooden box. */
export const KNOCK: Sound = [
  thump(230, 170, 0.1, 0.28),
  tone(415, 0.08, 0.18),
  hiss(1100, 0.05, 0.9, { q: 2 }),
];
