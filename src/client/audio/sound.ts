/** A sound as data, and the Web Audio nodes that it stands for. */

export const WAVES = ["sine", "triangle", "square", "sawtooth", "noise"] as const;

/** Hertz: steady, or gliding from the first to the second. */
type Sweep = number | readonly [from: number, to: number];

/** One source, through its filters, its envelope and its drive. */
export interface Layer {
  readonly wave: (typeof WAVES)[number];
  /** The default is 440. An instrument is described as it plays that note, a4. */
  readonly hz?: Sweep;
  /** Its peak, where 1 is full scale. */
  readonly gain: number;
  /** How long it takes to die away, after its attack. */
  readonly seconds: number;
  readonly attackSeconds?: number;
  /** How long after the start of the sound it begins. */
  readonly delaySeconds?: number;
  /** How long its glides take. The default is all of it. */
  readonly sweepSeconds?: number;
  readonly lowpassHz?: Sweep;
  readonly bandpassHz?: Sweep;
  readonly highpassHz?: Sweep;
  /** The filters' resonance. */
  readonly q?: number;
  /** Saturation: 2 thickens, and 10 is a fuzz. */
  readonly drive?: number;
  readonly vibratoCents?: number;
  /** The part of its peak that it keeps while a tune holds its note. Without it, it rings out like a bell. */
  readonly sustain?: number;
}

/** Layers that play together. Keep each in a constant: a sound is rendered once, and found again by identity. */
export type Sound = readonly Layer[];

export interface Voicing {
  /** Plays it faster and higher, like a tape. */
  readonly rate?: number;
  /** Multiplies the pitch of its oscillators alone. */
  readonly transpose?: number;
  readonly holdSeconds?: number;
}

const FILTERS = [
  ["lowpassHz", "lowpass"],
  ["bandpassHz", "bandpass"],
  ["highpassHz", "highpass"],
] as const;
/** The shortest rise, and the last fall, that make no click. */
const EDGE_SECONDS = 0.003;
/** A decay ends at this part of its peak. */
const FLOOR = 0.01;
const RELEASE_SECONDS = 0.14;
const VIBRATO_HZ = 5.5;
const NOISE_SECONDS = 2;

let noise: AudioBuffer | undefined;

function noiseFor(context: BaseAudioContext): AudioBuffer {
  if (noise) return noise;
  noise = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
  const samples = noise.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  return noise;
}

function saturation(drive: number): Float32Array<ArrayBuffer> {
  // An odd length puts a point on zero, so silence stays silent.
  return new Float32Array(257).map((_, index) => Math.tanh(drive * (index / 128 - 1)) / Math.tanh(drive));
}

/** How long a sound lasts when no note holds it. */
export function secondsOf(sound: Sound): number {
  const ends = sound.map(
    ({ delaySeconds = 0, attackSeconds = EDGE_SECONDS, seconds }) => delaySeconds + attackSeconds + seconds,
  );
  return Math.max(0, ...ends) + EDGE_SECONDS;
}

/** Schedules an envelope that begins at `start`, and returns when it is back at zero. */
function shape(level: AudioParam, layer: Layer, peak: number, start: number, voicing: Voicing): number {
  const { rate = 1, holdSeconds } = voicing;
  const { attackSeconds = EDGE_SECONDS, seconds, sustain } = layer;
  const top = start + attackSeconds / rate;
  let end = top + seconds / rate;
  level.value = 0;
  level.setValueAtTime(0, start).linearRampToValueAtTime(peak, top);
  if (sustain && holdSeconds) {
    const release = Math.max(top + EDGE_SECONDS, start + holdSeconds);
    const settled = Math.min(release, top + seconds);
    const held = peak * sustain ** ((settled - top) / seconds);
    level.exponentialRampToValueAtTime(held, settled).setValueAtTime(held, release);
    end = release + RELEASE_SECONDS;
  }
  level.exponentialRampToValueAtTime(peak * FLOOR, end).linearRampToValueAtTime(0, end + EDGE_SECONDS);
  return end + EDGE_SECONDS;
}

function startLayer(layer: Layer, output: AudioNode, time: number, voicing: Voicing): void {
  const { context } = output;
  const { rate = 1, transpose = 1 } = voicing;
  const { wave, hz = 440, gain, drive, vibratoCents, attackSeconds = 0, delaySeconds = 0 } = layer;
  if (!(gain > 0)) return;
  const start = time + delaySeconds / rate;
  const swept = start + (layer.sweepSeconds ?? attackSeconds + layer.seconds) / rate;
  const glide = (frequency: AudioParam, sweep: Sweep, scale: number): void => {
    const within = (value: number): number => Math.max(1, Math.min(context.sampleRate / 2, value * scale));
    if (typeof sweep === "number") frequency.value = within(sweep);
    else {
      frequency.setValueAtTime(within(sweep[0]), start).exponentialRampToValueAtTime(within(sweep[1]), swept);
    }
  };

  const envelope = context.createGain();
  const end = shape(envelope.gain, layer, drive ? 1 : gain, start, voicing);
  let source: AudioScheduledSourceNode;
  if (wave === "noise") {
    const hiss = new AudioBufferSourceNode(context, { buffer: noiseFor(context), loop: true });
    hiss.start(start, Math.random() * NOISE_SECONDS);
    source = hiss;
  } else {
    const tone = new OscillatorNode(context, { type: wave });
    glide(tone.frequency, hz, rate * transpose);
    tone.start(start);
    source = tone;
    if (vibratoCents) {
      const wobble = new OscillatorNode(context, { frequency: VIBRATO_HZ });
      wobble.connect(new GainNode(context, { gain: vibratoCents })).connect(tone.detune);
      wobble.start(start);
      wobble.stop(end);
    }
  }
  source.stop(end);

  let last: AudioNode = source;
  for (const [key, type] of FILTERS) {
    const sweep = layer[key];
    if (sweep === undefined) continue;
    const filter = new BiquadFilterNode(context, { type, Q: layer.q ?? 1 });
    glide(filter.frequency, sweep, rate);
    last = last.connect(filter);
  }
  last = last.connect(envelope);
  if (drive) {
    last = last.connect(new WaveShaperNode(context, { curve: saturation(drive) }));
    last = last.connect(new GainNode(context, { gain }));
  }
  last.connect(output);
  source.onended = () => last.disconnect();
}

/** Builds a sound's nodes, to begin at `time` on the clock of `output`. They remove themselves. */
export function startSound(sound: Sound, output: AudioNode, time: number, voicing: Voicing = {}): void {
  for (const layer of sound) startLayer(layer, output, time, voicing);
}
