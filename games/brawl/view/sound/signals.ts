/** What the referee and the menus sound like. */
import type { Layer, MenuCue, Sound } from "trifulca/client";
import { hiss, metal, roar, run, thump, tone } from "./layers.ts";

const horn = (seconds: number, gain: number): Layer =>
  tone(0, seconds, gain, { wave: "sawtooth", lowpassHz: [3600, 900], attackSeconds: 0.01, drive: 2 });
const blip = (seconds: number): Layer => tone(0, seconds, 0.28, { wave: "triangle" });

export const CALLS = {
  count: [...run([440, 220], 0, horn(0.35, 0.22)), thump(140, 70, 0.15, 0.22)],
  go: [...run([440, 659, 880], 0, horn(1, 0.15)), thump(170, 50, 0.4, 0.35), hiss([3000, 6000], 0.7, 0.2)],
  /** Each of a timed match's last seconds. */
  second: [tone(1319, 0.14, 0.4, { wave: "triangle" }), hiss(2500, 0.02, 0.3)],
  time: [...run([880, 880, 880], 0.13, horn(0.2, 0.22)), ...metal(440, 1.8, 0.3), thump(150, 45, 0.6, 0.35)],
  suddenDeath: [
    ...run([220, 233, 311], 0.12, horn(1.4, 0.17)),
    thump(110, 36, 1, 0.4),
    roar([900, 100], 1.3, 0.3),
  ],
  game: [
    ...run([294, 440, 587, 880], 0.045, horn(1.6, 0.14)),
    ...metal(587, 1.8, 0.16),
    thump(150, 42, 0.7, 0.35),
  ],
} as const satisfies Record<string, Sound>;

export const MENU: Readonly<Record<MenuCue, Sound>> = {
  move: run([880], 0, blip(0.07)),
  change: run([1047, 1319], 0.03, blip(0.06)),
  confirm: run([659, 1047], 0.06, blip(0.22)),
  back: run([587, 392], 0.06, blip(0.16)),
  join: run([523, 659, 784, 1047], 0.055, blip(0.25)),
};
