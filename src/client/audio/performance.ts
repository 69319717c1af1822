import { Playhead } from "./playhead.ts";
import { startSound } from "./sound.ts";
import type { SoundBank } from "./sound-bank.ts";
import type { Note, Track, Tune } from "./tune.ts";

/** Notes are handed to the audio thread this early, so the page may stall for nearly as long. */
const LOOK_AHEAD_SECONDS = 2;
/** Time enough to build the first notes before they are due. */
const LEAD_IN_SECONDS = 0.1;
const A4 = 69;
/** A note is let go this early, so that a repeated one is heard twice. */
const BREATH_SECONDS = 0.03;

/** One playing of a tune, from its start until it is faded out. */
export class TunePerformance {
  private readonly playhead: Playhead;
  private readonly bank: SoundBank;
  private readonly fader: GainNode;
  private readonly channels = new Map<Track, AudioNode>();
  private readonly startTime: number;
  /** When it has faded out. */
  private endTime = Number.POSITIVE_INFINITY;

  constructor(tune: Tune, output: AudioNode, bank: SoundBank, fadeSeconds: number) {
    const { context } = output;
    this.playhead = new Playhead(tune);
    this.bank = bank;
    this.startTime = context.currentTime + LEAD_IN_SECONDS;
    this.fader = new GainNode(context, { gain: 0 });
    this.fader.connect(output);
    this.fade(1, fadeSeconds);
  }

  fadeOut(seconds: number): void {
    this.fade(0, seconds);
    this.endTime = Math.min(this.endTime, this.fader.context.currentTime + 2 * seconds + LEAD_IN_SECONDS);
  }

  /** Schedules what is coming, or while unheard only keeps time. It returns false once it is over. */
  update(isHeard: boolean): boolean {
    const now = this.fader.context.currentTime;
    if (now >= this.endTime) {
      this.fader.disconnect();
      return false;
    }
    const until = Math.min(this.endTime, isHeard ? now + LOOK_AHEAD_SECONDS : now);
    this.playhead.advance(now - this.startTime, until - this.startTime, this.play);
    return true;
  }

  /** Approaching a target starts from wherever the level is, so one fade can interrupt another. */
  private fade(level: number, seconds: number): void {
    this.fader.gain.setTargetAtTime(level, this.fader.context.currentTime, Math.max(0.01, seconds / 4));
  }

  private channelOf(track: Track): AudioNode {
    let channel = this.channels.get(track);
    if (!channel) {
      const { context } = this.fader;
      channel = new GainNode(context, { gain: track.volume });
      channel.connect(new StereoPannerNode(context, { pan: track.pan })).connect(this.fader);
      this.channels.set(track, channel);
    }
    return channel;
  }

  private readonly play = ({ track, pitches, seconds, volume }: Note, atSeconds: number): void => {
    const channel = this.channelOf(track);
    const time = this.startTime + atSeconds;
    if (pitches.length === 0) {
      const accent = new GainNode(channel.context, { gain: volume });
      accent.connect(channel);
      this.bank.start(track.sound, accent, time, 1);
    }
    const holdSeconds = Math.max(seconds / 2, seconds - BREATH_SECONDS);
    for (const pitch of pitches)
      startSound(track.sound, channel, time, { transpose: 2 ** ((pitch - A4) / 12), holdSeconds });
  };
}
