import { type Sound, secondsOf, startSound } from "./sound.ts";

/**
 * Plays sounds from buffers. A sound is rendered off the main thread when it is first asked for, and until that
 * is done it plays from live nodes, so it is never late.
 */
export class SoundBank {
  private readonly buffers = new WeakMap<Sound, AudioBuffer | undefined>();

  start(sound: Sound, output: AudioNode, time: number, rate: number): void {
    const { context } = output;
    const buffer = this.buffers.get(sound);
    if (buffer) {
      const source = new AudioBufferSourceNode(context, { buffer, playbackRate: rate });
      source.connect(output);
      source.start(time);
      return;
    }
    startSound(sound, output, time, { rate });
    if (!this.buffers.has(sound)) this.render(sound, context.sampleRate);
  }

  private render(sound: Sound, sampleRate: number): void {
    this.buffers.set(sound, undefined);
    const studio = new OfflineAudioContext(1, Math.ceil(secondsOf(sound) * sampleRate), sampleRate);
    startSound(sound, studio.destination, 0);
    // One that cannot be rendered goes on playing live.
    studio.startRendering().then(
      (buffer) => this.buffers.set(sound, buffer),
      () => {},
    );
  }
}
