// Runs in the page: the engine's mixer on an offline context, with both volumes full.
import { Mixer } from "../../src/client/audio/mixer.ts";

export const RATE = 44_100;

/** Plays a tune and timed effects, updating the mixer as a page does. It gives both channels. */
export async function render({ seconds, tune, plays = [], sounds = [] }) {
  const context = new OfflineAudioContext(2, Math.ceil(seconds * RATE), RATE);
  const mixer = new Mixer(context, { effectsVolume: 1, musicVolume: 1 });
  mixer.setTune(tune, 0);
  const frames = Map.groupBy(plays, (play) => Math.round(play.seconds * 60));
  for (let frame = 1; frame < seconds * 60 - 1; frame++) {
    if (frame % 6 !== 0 && !frames.has(frame)) continue;
    void context.suspend(frame / 60).then(() => {
      mixer.update();
      for (const { sound, options } of frames.get(frame) ?? []) mixer.play(sounds[sound], options);
      return context.resume();
    });
  }
  const buffer = await context.startRendering();
  return [buffer.getChannelData(0), buffer.getChannelData(1)];
}

/** The highest sample, and the level in dB of full scale. */
export async function measure(job) {
  let [peak, energy, count] = [0, 0, 0];
  for (const samples of await render(job)) {
    for (const sample of samples) {
      peak = Math.max(peak, Math.abs(sample));
      energy += sample ** 2;
      count++;
    }
  }
  return { peak, levelDb: 10 * Math.log10(energy / count) };
}
