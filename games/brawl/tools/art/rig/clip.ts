import { blendPoses, type Pose } from "./pose.ts";

export const TICKS_PER_SECOND = 60;

const EASINGS = {
  smooth: (t: number) => t * t * (3 - 2 * t),
  linear: (t: number) => t,
  /** Gathers speed, into a strike. */
  in: (t: number) => t * t,
  /** Leaves at full speed and settles. */
  out: (t: number) => 1 - (1 - t) * (1 - t),
};

/** What has changed by `tick` since the previous key, and how the pose gets there. */
export type Key = readonly [tick: number, changes: Partial<Pose>, easing?: keyof typeof EASINGS];

export interface Clip {
  ticks: number;
  loops: boolean;
  /** The ticks that were posed by hand. Baking keeps them, so that a strike is exact. */
  keyTicks?: readonly number[];
  /** Accepts ticks before the start, which trailing parts ask for. */
  poseAt(tick: number): Pose;
}

/** A clip that plays once, from `start` to its last key. */
export function once(start: Pose, ...keys: Key[]): Clip {
  return {
    ticks: keys.at(-1)?.[0] ?? 0,
    loops: false,
    keyTicks: keys.map(([tick]) => tick),
    poseAt(tick) {
      let from = start;
      let fromTick = 0;
      for (const [toTick, changes, easing = "smooth"] of keys) {
        const to = { ...from, ...changes };
        if (tick <= toTick) {
          return blendPoses(from, to, EASINGS[easing](Math.max(0, tick - fromTick) / (toTick - fromTick)));
        }
        from = to;
        fromTick = toTick;
      }
      return from;
    },
  };
}

/** A clip that repeats, computed from a phase that runs from 0 to 2π. */
export function cycle(ticks: number, poseAtPhase: (phase: number) => Pose): Clip {
  return {
    ticks,
    loops: true,
    poseAt: (tick) => poseAtPhase((((tick + ticks) % ticks) / ticks) * Math.PI * 2),
  };
}

/** A clip that passes through its keys and is back at `start` after `ticks`. */
export function loop(ticks: number, start: Pose, ...keys: Key[]): Clip {
  const pass = once(start, ...keys, [ticks, start]);
  return { ...pass, loops: true, poseAt: (tick) => pass.poseAt((tick + ticks) % ticks) };
}

/** The same clip with changes to each of its poses: a common clip with the weapon held otherwise, say. */
export function restyle(clip: Clip, change: (pose: Pose, tick: number) => Partial<Pose>): Clip {
  return {
    ...clip,
    poseAt(tick) {
      const pose = clip.poseAt(tick);
      return { ...pose, ...change(pose, tick) };
    },
  };
}
