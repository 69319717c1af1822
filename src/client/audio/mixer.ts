import type { Settings } from "../settings.ts";
import { TunePerformance } from "./performance.ts";
import { type Sound, secondsOf } from "./sound.ts";
import { SoundBank } from "./sound-bank.ts";
import type { Tune } from "./tune.ts";

/** How one playing of a sound differs from the sound itself. */
export interface PlayOptions {
  /** From −1, the left, to 1. */
  readonly pan?: number;
  /** Multiplies its level, up to 4 times. */
  readonly volume?: number;
  /** 2 is an octave up and twice as fast. */
  readonly pitch?: number;
  /** From 0 to 1: how much of the music gives way for a moment. */
  readonly duck?: number;
}

export type Volumes = Pick<Settings, "effectsVolume" | "musicVolume">;

interface Voice {
  readonly sound: Sound;
  readonly pitch: number;
  readonly volume: number;
  readonly startTime: number;
  readonly endTime: number;
  readonly level: GainNode;
  readonly panner: AudioNode;
}

const MOST_VOICES = 24;
/** Two starts of a sound this close are heard as one, only louder. */
const TWIN_SECONDS = 0.02;
/** Leaves the effects room above the music when both volumes are full. */
const MUSIC_LEVEL = 0.45;
const REVERB_SECONDS = 1.2;
const DUCK_SECONDS = 0.3;
/** The time constant of a change that should be quick and make no click. */
const QUICK_SECONDS = 0.01;

/** Anything that is not a number counts as `usual`, since Web Audio would throw. */
function within(value: number | undefined, min: number, max: number, usual: number): number {
  return value === undefined || Number.isNaN(value) ? usual : Math.max(min, Math.min(max, value));
}

/** A room's echo: dark noise that dies away, and differs between the ears. */
function roomOf(context: BaseAudioContext): AudioBuffer {
  const room = context.createBuffer(2, REVERB_SECONDS * context.sampleRate, context.sampleRate);
  const decay = 0.001 ** (1 / room.length);
  for (const channel of [0, 1]) {
    const samples = room.getChannelData(channel);
    for (let index = 600, level = 1, dark = 0; index < samples.length; index++, level *= decay) {
      dark += (Math.random() * 2 - 1 - dark) * 0.35;
      samples[index] = dark * level;
    }
  }
  return room;
}

/** Rounds off the peaks that are too quick for the limiter, and leaves all below 0.8 as it is. */
function ceilingCurve(): Float32Array<ArrayBuffer> {
  return new Float32Array(65).map((_, index) => {
    const level = index / 32 - 1;
    return level - Math.sign(level) * 2.5 * Math.max(0, Math.abs(level) - 0.8) ** 2;
  });
}

/** All between a sound and the output, on any context, live or offline. Call `update` several times a second. */
export class Mixer {
  private readonly context: BaseAudioContext;
  private readonly volumes: Volumes;
  private readonly bank = new SoundBank();
  private readonly effects: GainNode;
  private readonly music: GainNode;
  private readonly ducker: GainNode;
  private readonly master: GainNode;
  private readonly targets = new Map<GainNode, number>();
  private voices: Voice[] = [];
  private performances: TunePerformance[] = [];
  private tune: Tune | undefined;
  private ducked = { depth: 0, untilTime: 0 };

  constructor(context: BaseAudioContext, volumes: Volumes) {
    const gain = (level: number): GainNode => new GainNode(context, { gain: level });
    this.context = context;
    this.volumes = volumes;
    [this.effects, this.music, this.ducker, this.master] = [gain(0), gain(0), gain(1), gain(0)];
    const rumble = new BiquadFilterNode(context, { type: "highpass", frequency: 28, Q: -3 });
    const reverb = new ConvolverNode(context, { buffer: roomOf(context) });
    const limiter = new DynamicsCompressorNode(context, {
      threshold: -6,
      knee: 0,
      ratio: 20,
      attack: 0.001,
      release: 0.12,
    });
    this.ducker.connect(this.music);
    this.music.connect(rumble);
    this.effects.connect(rumble);
    this.music.connect(gain(0.5)).connect(reverb);
    this.effects.connect(gain(0.3)).connect(reverb);
    const ceiling = new WaveShaperNode(context, { curve: ceilingCurve() });
    reverb
      .connect(rumble)
      .connect(limiter)
      .connect(this.master)
      .connect(ceiling)
      .connect(context.destination);
    this.setMuted(false);
    this.update();
  }

  play(sound: Sound, options: PlayOptions = {}): void {
    const { context } = this;
    const now = context.currentTime;
    const volume = within(options.volume, 0, 4, 1);
    const pitch = within(options.pitch, 1 / 8, 8, 1);
    const isTwin = (voice: Voice): boolean =>
      voice.sound === sound &&
      voice.pitch === pitch &&
      voice.volume >= volume &&
      now - voice.startTime < TWIN_SECONDS;
    if (volume * this.volumes.effectsVolume === 0 || this.voices.some(isTwin) || !this.makeRoom(volume))
      return;
    // The sound that answers a move of the slider must have the new volume.
    this.followVolumes();
    const level = new GainNode(context, { gain: volume });
    const panner = new StereoPannerNode(context, { pan: within(options.pan, -1, 1, 0) });
    level.connect(panner).connect(this.effects);
    this.bank.start(sound, level, now, pitch);
    const endTime = now + secondsOf(sound) / pitch;
    this.voices.push({ sound, pitch, volume, startTime: now, endTime, level, panner });
    this.duck(within(options.duck, 0, 1, 0));
  }

  setTune(tune: Tune | undefined, fadeSeconds: number): void {
    if (tune === this.tune) return;
    const fade = within(fadeSeconds, 0, 60, 0);
    for (const performance of this.performances) performance.fadeOut(fade);
    // Out of silence, a tune's first note is not softened.
    if (tune) this.performances.push(new TunePerformance(tune, this.ducker, this.bank, this.tune ? fade : 0));
    this.tune = tune;
    this.update();
  }

  setMuted(isMuted: boolean): void {
    // The compressor adds make-up gain of its own, which this leaves room for.
    this.approach(this.master, isMuted ? 0 : 0.9);
  }

  update(): void {
    this.followVolumes();
    const isHeard = this.volumes.musicVolume > 0;
    this.performances = this.performances.filter((performance) => performance.update(isHeard));
    this.voices = this.voices.filter(({ endTime, panner }) => {
      const isOver = this.context.currentTime > endTime + TWIN_SECONDS;
      if (isOver) panner.disconnect();
      return !isOver;
    });
  }

  /** They are squared, so that a slider's steps sound about even. */
  private followVolumes(): void {
    this.approach(this.effects, this.volumes.effectsVolume ** 2);
    this.approach(this.music, MUSIC_LEVEL * this.volumes.musicVolume ** 2);
  }

  private approach(node: GainNode, level: number): void {
    if (this.targets.get(node) === level) return;
    this.targets.set(node, level);
    node.gain.setTargetAtTime(level, this.context.currentTime, QUICK_SECONDS);
  }

  /** At the cap, the voice with least left to say gives way, unless the new one is fainter still. */
  private makeRoom(volume: number): boolean {
    if (this.voices.length < MOST_VOICES) return true;
    const now = this.context.currentTime;
    const worth = (voice: Voice): number =>
      (voice.volume * (voice.endTime - now)) / (voice.endTime - voice.startTime);
    const least = this.voices.reduce((a, b) => (worth(b) < worth(a) ? b : a));
    if (worth(least) >= volume) return false;
    least.level.gain.setTargetAtTime(0, now, QUICK_SECONDS);
    this.voices.splice(this.voices.indexOf(least), 1);
    return true;
  }

  private duck(depth: number): void {
    const now = this.context.currentTime;
    if (depth === 0 || (now < this.ducked.untilTime && depth < this.ducked.depth)) return;
    this.ducked = { depth, untilTime: now + DUCK_SECONDS };
    this.ducker.gain
      .cancelScheduledValues(now)
      .setTargetAtTime(1 - depth, now, QUICK_SECONDS)
      .setTargetAtTime(1, now + DUCK_SECONDS, DUCK_SECONDS);
  }
}
