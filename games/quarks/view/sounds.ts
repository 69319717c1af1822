import type { Layer, Sound, Speaker } from "trifulca/client";
import { HURRY_SECONDS } from "./plate.ts";
import type { Showing } from "./showing.ts";

const chime = (hz: number, delaySeconds: number, seconds = 0.5): Layer => ({
  wave: "triangle",
  hz,
  gain: 0.2,
  seconds,
  delaySeconds,
});

export const SOUNDS = {
  place: [
    { wave: "sine", hz: [330, 440], sweepSeconds: 0.03, gain: 0.35, seconds: 0.22 },
    { wave: "triangle", hz: 880, gain: 0.07, seconds: 0.09 },
  ],
  crackle: [0, 0.05, 0.08, 0.15, 0.19].map(
    (delaySeconds): Layer => ({ wave: "noise", highpassHz: 3500, gain: 0.16, seconds: 0.03, delaySeconds }),
  ),
  swell: [
    { wave: "sawtooth", hz: [110, 660], lowpassHz: 1400, gain: 0.14, attackSeconds: 0.25, seconds: 0.32 },
  ],
  wave: [
    { wave: "sine", hz: [150, 42], gain: 0.55, seconds: 0.4, drive: 2 },
    { wave: "noise", lowpassHz: [5000, 300], gain: 0.3, seconds: 0.4 },
    chime(440, 0),
    chime(660, 0.04),
  ],
  tick: [{ wave: "square", hz: 1200, lowpassHz: 2500, gain: 0.08, seconds: 0.04 }],
  refusal: [{ wave: "square", hz: [170, 120], lowpassHz: 700, gain: 0.14, seconds: 0.16 }],
  emote: [{ wave: "sine", hz: [500, 900], vibratoCents: 120, gain: 0.2, seconds: 0.25 }],
  win: [440, 554, 659, 880, 1109].map((hz, note) => chime(hz, note * 0.1, 0.9)),
  loss: [440, 392, 330, 220].map((hz, note) => chime(hz, note * 0.16, 0.8)),
  menu: [{ wave: "sine", hz: 660, gain: 0.12, seconds: 0.08 }],
} satisfies Record<string, Sound>;

/** A minor pentatonic scale, which a cell climbs as it fills and a chain as it runs. */
const PITCHES = [1, 6 / 5, 4 / 3, 3 / 2, 9 / 5, 2, 12 / 5, 8 / 3, 3];
const pitchAt = (step: number): number => PITCHES[Math.min(step, PITCHES.length - 1)] ?? 1;
/** More than this between two frames is a seek or a hidden tab, and what it passed over is not heard. */
const JUMP_TICKS = 60;

/** Plays what has happened between two frames. */
export function hear(speaker: Pick<Speaker, "play">, before: Showing, now: Showing): void {
  if (now.time < before.time || now.time > before.time + JUMP_TICKS) return;
  const { playback, moment, rules, ending, sides, secondsLeft } = now;
  const { move, board } = playback;
  const panOf = (cell: number): number => ((cell % rules.size) / (rules.size - 1) - 0.5) * 1.2;
  if (move && playback !== before.playback) {
    const count = Math.abs(move.before[move.cell] ?? 0) + 1;
    const pan = panOf(move.cell);
    speaker.play(SOUNDS.place, { pan, pitch: pitchAt(count - 1) * (move.seat === 0 ? 1 : 0.75) });
    if (count >= board.capacity(move.cell)) speaker.play(SOUNDS.crackle, { pan });
    if (playback.waveCount > 0) speaker.play(SOUNDS.swell, { pan });
  }
  const { wave } = moment;
  if (wave && wave.index !== before.moment.wave?.index) {
    const volume = Math.min(1.4, 0.8 + 0.15 * wave.reacting.length);
    speaker.play(SOUNDS.wave, {
      pan: panOf(wave.reacting[0] ?? 0),
      pitch: pitchAt(wave.index),
      volume,
      duck: 0.5,
    });
  }
  const second = Math.ceil(secondsLeft ?? 0);
  if (now.mayMove && second > 0 && second <= HURRY_SECONDS && second !== Math.ceil(before.secondsLeft ?? 0)) {
    speaker.play(SOUNDS.tick);
  }
  for (const { seat, emote } of sides) {
    if (emote && emote !== before.sides[seat]?.emote)
      speaker.play(SOUNDS.emote, { pitch: seat === 0 ? 1 : 0.8 });
  }
  if (ending && !before.ending) {
    const hasLost = now.own !== undefined && !sides[ending.winner]?.local;
    speaker.play(hasLost || ending.cause === "draw" ? SOUNDS.loss : SOUNDS.win, { duck: 0.8 });
  }
}
