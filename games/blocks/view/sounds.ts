import type { Layer, Sound } from "trifulca/client";

const bell = (hz: number, delaySeconds: number, seconds = 0.7): Layer[] => [
  { wave: "sine", hz, gain: 0.16, seconds, delaySeconds },
  { wave: "triangle", hz: hz * 2, gain: 0.04, seconds: seconds / 2, delaySeconds },
];
const peal = (notes: readonly number[], gapSeconds: number, seconds?: number): Sound =>
  notes.flatMap((hz, index) => bell(hz, index * gapSeconds, seconds));

/** The pitched ones are in D major, like the tune. */
export const SOUNDS = {
  jump: [
    { wave: "triangle", hz: [294, 587], sweepSeconds: 0.09, gain: 0.2, seconds: 0.16 },
    { wave: "noise", bandpassHz: [900, 2400], gain: 0.04, seconds: 0.08 },
  ],
  land: [
    { wave: "sine", hz: [150, 60], gain: 0.32, seconds: 0.11 },
    { wave: "noise", lowpassHz: [1400, 300], gain: 0.12, seconds: 0.08 },
  ],
  death: [
    { wave: "square", hz: [440, 70], lowpassHz: [2600, 300], gain: 0.16, seconds: 0.35 },
    { wave: "noise", bandpassHz: [3600, 500], gain: 0.26, seconds: 0.3 },
  ],
  respawn: [
    { wave: "sine", hz: [294, 880], gain: 0.14, attackSeconds: 0.08, seconds: 0.25 },
    ...bell(880, 0.12, 0.3),
  ],
  checkpoint: peal([587, 740, 880], 0.07),
  press: [
    { wave: "square", hz: [220, 330], lowpassHz: 1200, gain: 0.12, seconds: 0.07 },
    ...bell(659, 0.04, 0.25),
  ],
  door: [
    { wave: "sawtooth", hz: [55, 98], lowpassHz: 420, gain: 0.2, attackSeconds: 0.04, seconds: 0.4 },
    { wave: "noise", bandpassHz: [300, 900], gain: 0.08, attackSeconds: 0.05, seconds: 0.35 },
  ],
  exit: peal([880, 1175], 0.09),
  finish: peal([587, 740, 880, 1175, 1480], 0.11, 1.4),
  beam: [
    { wave: "sawtooth", hz: [1900, 220], lowpassHz: [6000, 700], gain: 0.14, seconds: 0.22 },
    { wave: "sine", hz: [950, 110], gain: 0.16, seconds: 0.2 },
  ],
  throw: [{ wave: "noise", bandpassHz: [500, 2200], q: 2, gain: 0.24, attackSeconds: 0.03, seconds: 0.16 }],
  tag: [{ wave: "sine", hz: [200, 55], gain: 0.4, seconds: 0.25, drive: 2 }, ...peal([880, 587], 0.08, 0.4)],
  spring: [{ wave: "triangle", hz: [196, 880], vibratoCents: 150, gain: 0.22, seconds: 0.35 }],
  point: peal([1175, 1760], 0.05, 0.3),
  menu: [{ wave: "sine", hz: 587, gain: 0.12, seconds: 0.09 }],
} satisfies Record<string, Sound>;
