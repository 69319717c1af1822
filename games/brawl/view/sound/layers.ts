/** The four kinds of layer that most of Brawl's sounds are stacked from. */
import type { Layer, Sound } from "trifulca/client";

type More = Partial<Layer>;
type Sweep = NonNullable<Layer["hz"]>;

/** A falling, saturated sine: the weight of a blow. Its overtones carry it on small loudspeakers. */
export function thump(fromHz: number, toHz: number, seconds: number, gain: number, more?: More): Layer {
  return {
    wave: "sine",
    hz: [fromHz, toHz],
    sweepSeconds: seconds * 0.5,
    seconds,
    gain,
    drive: 2.5,
    ...more,
  };
}

/** A band of noise: air, grit, a slap. */
export function hiss(bandpassHz: Sweep, seconds: number, gain: number, more?: More): Layer {
  return { wave: "noise", bandpassHz, lowpassHz: 8000, seconds, gain, ...more };
}

/** Saturated low noise: fire, rubble, a blast. */
export function roar(lowpassHz: Sweep, seconds: number, gain: number, more?: More): Layer {
  return { wave: "noise", lowpassHz, seconds, gain, drive: 4, ...more };
}

export function tone(hz: Sweep, seconds: number, gain: number, more?: More): Layer {
  return { wave: "sine", hz, seconds, gain, ...more };
}

/** Struck metal: partials that are no multiples of each other, of which the higher die first. */
export function metal(hz: number, seconds: number, gain: number): Sound {
  return [1, 1.51, 2.32, 3.17].map((ratio) => tone(hz * ratio, seconds / ratio ** 0.7, gain / ratio));
}

/** The same layer at each of several pitches, one after another. */
export function run(pitchesHz: readonly number[], gapSeconds: number, layer: Layer): Sound {
  return pitchesHz.map((hz, index) => ({ ...layer, hz, delaySeconds: index * gapSeconds }));
}
