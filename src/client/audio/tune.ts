import { suggest } from "../../wire/suggest.ts";
import { pitchOf, readChords, readPattern, type Stroke } from "./notation.ts";
import type { Sound } from "./sound.ts";
import { parseTuneFile } from "./tune-file.ts";

/** Tunes come from content packs, which must not be able to stall the page. */
const MOST_TRACKS = 16;
const MOST_PARTS = 32;
const MOST_NOTES = 50_000;
const MOST_LAYERS_A_SECOND = 400;

export interface Track {
  readonly name: string;
  readonly sound: Sound;
  readonly volume: number;
  readonly pan: number;
}

export interface Note extends Pick<Stroke, "pitches" | "volume"> {
  readonly track: Track;
  /** From the start of the tune. */
  readonly atSeconds: number;
  readonly seconds: number;
}

/** What `readTune` makes, and `Speaker.setTune` takes. */
export interface Tune {
  /** The intro plays once. The loop follows it for ever, unless it has no length. */
  readonly introSeconds: number;
  readonly loopSeconds: number;
  /** @internal Those of the intro and one loop, in order. */
  readonly notes: readonly Note[];
}

function lookUp<Value>(known: ReadonlyMap<string, Value>, name: string, what: string, place: string): Value {
  const value = known.get(name);
  if (value) return value;
  throw new Error(`${place}: there is no ${what} "${name}"; ${suggest(name, [...known.keys()])}`);
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/**
 * Reads a tune from its JSON. Its tracks may name its own instruments, or these. An error names `file`, the track,
 * the bar and the cause.
 */
export function readTune(
  data: unknown,
  file: string,
  instruments: Readonly<Record<string, Sound>> = {},
): Tune {
  const tune = parseTuneFile(data, file);
  const [intro, loop] = [wordsOf(tune.intro), wordsOf(tune.loop)];
  const form = [...intro, ...loop];
  if (form.length === 0 || Math.max(form.length, Object.keys(tune.parts).length) > MOST_PARTS)
    throw new Error(`${file}: a tune must have, and its intro and loop must name, 1 to ${MOST_PARTS} parts`);
  if (Object.keys(tune.tracks).length > MOST_TRACKS)
    throw new Error(`${file}: tracks has more than ${MOST_TRACKS}`);
  const sounds = new Map(Object.entries({ ...instruments, ...tune.instruments }));
  const parts = new Map(
    Object.entries(tune.parts).map(([name, text]) => [name, readChords(text, `${file}: parts.${name}`)]),
  );
  const barSeconds = (tune.beats * 60) / tune.tempo;
  const lengthOf = (names: readonly string[], key: string): number =>
    names.reduce((sum, name) => sum + lookUp(parts, name, "part", `${file}: ${key}`).length * barSeconds, 0);
  const [introSeconds, loopSeconds] = [lengthOf(intro, "intro"), lengthOf(loop, "loop")];

  const notes: Note[] = [];
  const layersBySecond: number[] = [];
  for (const [name, { instrument = name, steps, volume, pan, ...given }] of Object.entries(tune.tracks)) {
    const place = `${file}: tracks.${name}`;
    const track = { name, sound: lookUp(sounds, instrument, "instrument", place), volume, pan };
    const low = pitchOf(given.low);
    if (low === undefined) throw new Error(`${place}.low must be a note such as f#4, not "${given.low}"`);
    const patterns = new Map<string, Stroke[]>();
    for (const [names, text] of Object.entries(given.play)) {
      for (const part of wordsOf(names)) {
        if (patterns.has(part)) throw new Error(`${place}.play has two patterns for the part ${part}`);
        const chords = lookUp(parts, part, "part", `${place}.play`);
        patterns.set(part, readPattern(text, chords, { steps, low }, `${place}, part ${part}`));
      }
    }
    for (const [index, part] of form.entries()) {
      const startSeconds = lengthOf(form.slice(0, index), "loop");
      for (const { bar, bars, pitches, volume } of patterns.get(part) ?? []) {
        const [atSeconds, seconds] = [startSeconds + bar * barSeconds, bars * barSeconds];
        const second = Math.floor(atSeconds);
        const layers = (layersBySecond[second] ?? 0) + (pitches.length * track.sound.length || 1);
        // A loop under a second long comes round several times in one.
        if (layers > MOST_LAYERS_A_SECOND * Math.min(1, loopSeconds || 1)) {
          throw new Error(
            `${place}, part ${part}: the tune starts over ${MOST_LAYERS_A_SECOND} layers a second; thin it out`,
          );
        }
        if (notes.length === MOST_NOTES) throw new Error(`${place}: the tune has over ${MOST_NOTES} notes`);
        layersBySecond[second] = layers;
        notes.push({ track, atSeconds, seconds, pitches, volume });
      }
    }
  }
  return { introSeconds, loopSeconds, notes: notes.sort((a, b) => a.atSeconds - b.atSeconds) };
}
