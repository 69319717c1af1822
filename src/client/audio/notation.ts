/** The text in which chords and patterns are written. docs/sound.md describes it. Pitches are MIDI numbers. */

export interface Chord {
  /** Semitones above C. */
  readonly root: number;
  /** Semitones above the root, of the root, third, fifth and perhaps seventh. */
  readonly tones: readonly number[];
}

/** Notes that begin together. Time is counted in bars. */
export interface Stroke {
  readonly bar: number;
  bars: number;
  /** None for a drum, which plays as it is. */
  readonly pitches: readonly number[];
  readonly volume: number;
}

const MOST_BARS = 64;
const MOST_AT_ONCE = 4;
/** The notes of an octave, each at its semitone. */
const LETTERS = "c d ef g a b";
const NOTE = /^([a-g])([#b]?)([0-8])$/;
/** A sign, or several joined by plus signs. Whatever else is there is caught too, to be refused. */
const STEP = /(?:[a-g][#b]?\d?|\S)(?:\+(?:[a-g][#b]?\d?|\S))*/g;
const DRUM_VOLUMES = new Map([
  ["X", 1],
  ["x", 0.7],
  ["o", 0.4],
]);
const QUALITIES = new Map([
  ["", [0, 4, 7]],
  ["m", [0, 3, 7]],
  ["7", [0, 4, 7, 10]],
  ["m7", [0, 3, 7, 10]],
  ["maj7", [0, 4, 7, 11]],
  ["sus", [0, 5, 7]],
  ["dim", [0, 3, 6]],
]);

function semitoneOf(letter: string, accidental: string | undefined): number {
  return LETTERS.indexOf(letter.toLowerCase()) + (accidental === "#" ? 1 : accidental === "b" ? -1 : 0);
}

/** Undefined for what is not a note such as `f#4`. */
export function pitchOf(name: string): number | undefined {
  const [, letter, accidental, octave] = NOTE.exec(name) ?? [];
  return letter ? semitoneOf(letter, accidental) + 12 * (Number(octave) + 1) : undefined;
}

function barsOf(text: string, place: string): string[] {
  const bars = text.split("|");
  if (bars.length > MOST_BARS) throw new Error(`${place} has more than ${MOST_BARS} bars`);
  return bars;
}

/** The chords of each bar, which share it equally. `place` leads an error. */
export function readChords(text: string, place: string): Chord[][] {
  return barsOf(text, place).map((bar, index) =>
    bar
      .trim()
      .split(/\s+/)
      .map((name) => {
        const [, letter, accidental, quality = ""] = /^([A-G])([#b]?)(.*)$/.exec(name) ?? [];
        const tones = QUALITIES.get(quality);
        if (letter && tones) return { root: semitoneOf(letter, accidental), tones };
        const known = [...QUALITIES.keys()].map((ending) => `C${ending}`).join(", ");
        throw new Error(`${place}, bar ${index + 1}: "${name}" is not a chord; write one like ${known}`);
      }),
  );
}

/** The pitches that one sign stands for, over a chord whose notes are taken from `low` upward. */
function pitchesOf(sign: string, { root, tones }: Chord, low: number, place: string): number[] {
  const fromLow = (semitone: number): number => low + ((semitone - low + 132) % 12);
  const [, third = 4, fifth = 7, seventh = 10] = tones;
  const interval = [0, third, fifth, seventh, 12]["13578".indexOf(sign)];
  if (interval !== undefined) return [fromLow(root) + interval];
  if (sign === "*") return tones.map((tone) => fromLow(root + tone));
  const pitch = pitchOf(sign);
  if (pitch !== undefined) return [pitch];
  throw new Error(`${place}: "${sign}" is not a note such as f#4, or one of 1 3 5 7 8 * X x o - .`);
}

/** Plays a pattern over a part's chords, as often as it takes to fill them. `place` leads an error. */
export function readPattern(
  text: string,
  chords: readonly (readonly Chord[])[],
  { steps, low }: { readonly steps: number; readonly low: number },
  place: string,
): Stroke[] {
  const bars = barsOf(text, place);
  if (chords.length % bars.length !== 0)
    throw new Error(`${place} has ${bars.length} bars, which do not fill the part's ${chords.length} evenly`);
  const strokes: Stroke[] = [];
  let sounding: Stroke | undefined;
  let signs: string[] = [];
  for (const [bar, harmony] of chords.entries()) {
    const written = bars[bar % bars.length] ?? "";
    const here = `${place}, bar ${(bar % bars.length) + 1}`;
    if (written.trim() !== "%") signs = written.match(STEP) ?? [];
    else if (bar === 0) throw new Error(`${here}: "%" has no bar before it to repeat`);
    for (const [step, sign] of signs.entries()) {
      const chord = harmony[Math.floor((step / signs.length) * harmony.length)];
      const there = `${here}, step ${step + 1}`;
      if (sign === "-") {
        if (!sounding) throw new Error(`${there}: "-" has no note to hold`);
        sounding.bars += 1 / steps;
      } else if (sign === "." || !chord) sounding = undefined;
      else {
        const drum = DRUM_VOLUMES.get(sign);
        const pitches = drum ? [] : sign.split("+").flatMap((one) => pitchesOf(one, chord, low, there));
        if (pitches.length > MOST_AT_ONCE) throw new Error(`${there} has over ${MOST_AT_ONCE} notes at once`);
        sounding = { bar: bar + step / steps, bars: 1 / steps, pitches, volume: drum ?? 1 };
        strokes.push(sounding);
      }
    }
    if (signs.length !== steps) throw new Error(`${here} has ${signs.length} steps, not ${steps}`);
  }
  return strokes;
}
