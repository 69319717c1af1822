/** What fighters and things sound like by themselves. All of it lies under the blows. */
import type { Sound } from "trifulca/client";
import type { Element, StateName } from "../../rules/index.ts";
import { hiss, metal, roar, run, thump, tone } from "./layers.ts";

const SWELL = { attackSeconds: 0.035, q: 2 };

/** A hitbox comes out, or a thing is let loose. */
export const SWINGS: Readonly<Record<Element, Sound>> = {
  plain: [hiss([1700, 500], 0.16, 0.75, SWELL)],
  fire: [roar([500, 1900], 0.3, 0.17, SWELL), hiss([1500, 600], 0.2, 0.4, SWELL)],
  stone: [hiss([650, 170], 0.28, 1.2, SWELL), roar(220, 0.25, 0.22, SWELL)],
  wind: [hiss([800, 2600], 0.24, 1.2, { ...SWELL, q: 4 })],
  blade: [hiss([5200, 1500], 0.16, 0.55, { attackSeconds: 0.02, q: 4 }), tone([2900, 2300], 0.14, 0.02)],
  spark: [tone([260, 1300], 0.16, 0.34, { wave: "sawtooth", bandpassHz: 1600 }), hiss(3600, 0.1, 0.2, SWELL)],
  water: [hiss([450, 1700], 0.4, 1, SWELL), tone([240, 620], 0.1, 0.06)],
};

export const STEP: Sound = [thump(150, 85, 0.05, 0.05), hiss(1000, 0.04, 0.22)];
export const LANDING: Sound = [thump(150, 60, 0.12, 0.17), hiss([1100, 400], 0.1, 0.45)];
/** One pulse of a charge, which rises as they follow each other. */
export const CHARGE: Sound = [
  tone([330, 392], 0.14, 0.2, { wave: "sawtooth", lowpassHz: 1400, attackSeconds: 0.03 }),
];
/** A stage's hazard is about to strike. */
export const WARNING: Sound = run(
  [784, 587, 784, 587],
  0.17,
  tone(0, 0.28, 0.26, { wave: "square", lowpassHz: 2000, attackSeconds: 0.01 }),
);

const ROLL: Sound = [hiss([450, 1300], 0.26, 0.55, { ...SWELL, attackSeconds: 0.06 })];
const DODGE: Sound = [hiss([3200, 1300], 0.15, 0.4, { ...SWELL, q: 5 }), tone([1100, 700], 0.1, 0.03)];
const CLIMB: Sound = [hiss([500, 1100], 0.14, 0.4, SWELL)];
const THROW: Sound = [hiss([350, 1300], 0.3, 0.7, { ...SWELL, attackSeconds: 0.1 })];
/** A special may have no hitbox to swing, as a counter has none. */
const SPECIAL: Sound = [
  tone([520, 1040], 0.16, 0.07, { wave: "triangle", attackSeconds: 0.02, sweepSeconds: 0.08 }),
  hiss([1500, 4000], 0.12, 0.3, { ...SWELL, q: 5 }),
];

/** As a state begins. */
export const ENTRANCES = {
  dash: [hiss([2200, 700], 0.15, 0.42, { attackSeconds: 0.01 }), thump(130, 80, 0.05, 0.06)],
  skid: [hiss([2600, 1500], 0.22, 0.5, { q: 6, attackSeconds: 0.015 })],
  jump: [tone([190, 470], 0.15, 0.22, { wave: "triangle" }), hiss([700, 1800], 0.11, 0.3)],
  doubleJump: [tone([330, 880], 0.18, 0.18, { wave: "triangle" }), hiss([1100, 3000], 0.18, 0.3, SWELL)],
  shield: [
    tone([260, 520], 0.22, 0.12, { sweepSeconds: 0.06 }),
    tone([390, 784], 0.2, 0.07, { sweepSeconds: 0.06 }),
  ],
  unshield: [tone([480, 240], 0.1, 0.08)],
  dizzy: run([1568, 1319, 1568, 1319, 1568, 1319], 0.16, tone(0, 0.2, 0.07)),
  rollForward: ROLL,
  rollBack: ROLL,
  spotDodge: DODGE,
  airDodge: DODGE,
  knockdown: [thump(120, 50, 0.2, 0.25), roar([700, 200], 0.2, 0.2)],
  getUp: CLIMB,
  tech: [hiss(2600, 0.05, 0.5), ...run([988, 1480], 0.04, tone(0, 0.16, 0.15))],
  ledgeHang: [thump(280, 170, 0.06, 0.13), hiss(1900, 0.05, 0.5)],
  ledgeClimb: CLIMB,
  ledgeRoll: CLIMB,
  ledgeStrike: CLIMB,
  holding: [thump(190, 110, 0.09, 0.25), hiss(1300, 0.05, 0.8), hiss(800, 0.08, 0.8, { delaySeconds: 0.05 })],
  forwardThrow: THROW,
  backThrow: THROW,
  upThrow: THROW,
  downThrow: THROW,
  neutralSpecial: SPECIAL,
  sideSpecial: SPECIAL,
  upSpecial: SPECIAL,
  downSpecial: SPECIAL,
  respawn: [...run([587, 740, 880, 1175], 0.07, tone(0, 0.55, 0.1)), ...metal(1175, 0.5, 0.02)],
} as const satisfies Partial<Record<StateName, Sound>>;
