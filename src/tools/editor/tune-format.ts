import { tuneSchema } from "../../client/audio/tune-file.ts";
import type { JsonFormat } from "./json-schema.ts";

const GLIDE = "in hertz, or [from, to] for a glide.";

const ABOUT = {
  tempo: "Beats a minute.",
  beats: "Beats in a bar.",
  parts: 'Each part\'s chords by its name, with | between bars: "C | Am | F G".',
  intro: "The names of the parts that play once, at the start.",
  loop: "The names of the parts that then play for ever.",
  instruments:
    "Sounds by name, each a list of layers, as they play a4. They take the place of the game's own.",
  wave: "The layer's source.",
  hz: `Its frequency ${GLIDE} The default is 440.`,
  gain: "Its peak, where 1 is full scale.",
  seconds: "How long it takes to die away, after its attack.",
  attackSeconds: "How long it takes to rise.",
  delaySeconds: "How long it waits first.",
  sweepSeconds: "How long its glides take. The default is all of it.",
  lowpassHz: `A low-pass filter ${GLIDE}`,
  bandpassHz: `A band-pass filter ${GLIDE}`,
  highpassHz: `A high-pass filter ${GLIDE}`,
  q: "The filters' resonance.",
  drive: "Saturation: 2 thickens, and 10 is a fuzz.",
  vibratoCents: "The depth of a vibrato.",
  sustain: "The share of its peak that it keeps while a note is held. Without it, it rings out.",
  tracks: "Tracks by name.",
  instrument: "What plays it. The default is the instrument with the track's name.",
  steps: "Steps in a bar. A pattern has one sign for each.",
  volume: "Multiplies its loudness.",
  pan: "From -1, the left, to 1.",
  low: "The lowest note that a chord gives it.",
  play: 'A pattern for each part, or for several ("A B"): notes such as c4, the chord\'s 1 3 5 7 8 or *, the strokes X x o, - to hold, . to rest, and | between bars.',
};

/** The format that `readTune` reads, for a game whose tunes are these `files`. */
export function tuneFormat(files: readonly string[]): JsonFormat {
  return { files, reader: tuneSchema(), about: ABOUT };
}
