/** Bakes where a fighter's bones are on each tick, so that hit and hurt capsules follow them with no renderer. */
import { suggest } from "trifulca";
import type { Rig, RigClip } from "trifulca/models";
import type { CapsuleFile } from "./fighter-file.ts";

/** Steps to a metre. */
export const POSE_SCALE = 256;
/** The place of the feet among the baked bones. */
const FEET = 0;

/** One end of a capsule: a bone, and metres from it. */
export interface Anchor {
  readonly bone: number;
  readonly forward: number;
  readonly up: number;
}

export interface Capsule {
  readonly from: Anchor;
  readonly to: Anchor;
  readonly radius: number;
}

/** A clip, on the play plane. */
export interface Poses {
  /** The last frame. There is one for each tick from 0. */
  readonly last: number;
  /** Words to a frame: forward and up of each bone. */
  readonly stride: number;
  readonly words: Int16Array;
  /** No bone is ever further from the feet, forward or up, than this many metres. */
  readonly reach: number;
}

/** What each clip has been baked to, by ticks and bones. It goes with the model. */
const baked = new WeakMap<RigClip, Map<string, Poses>>();

/** Numbers the bones that a fighter's file names, and then bakes only those. */
export class PoseBaker {
  private readonly rig: Rig;
  private readonly bones: string[] = [];

  constructor(rig: Rig) {
    this.rig = rig;
  }

  /** `path` leads an error. */
  anchor(at: CapsuleFile["at"], path: string, [forward, up]: readonly [number, number] = [0, 0]): Anchor {
    if (typeof at !== "string") return { bone: FEET, forward: at[0] + forward, up: at[1] + up };
    const { nodes } = this.rig;
    if (!nodes.includes(at)) throw new Error(`${path} "${at}" is not in the model; ${suggest(at, nodes)}`);
    if (!this.bones.includes(at)) this.bones.push(at);
    return { bone: this.bones.indexOf(at) + 1, forward, up };
  }

  capsule({ at, to, offset, radius }: CapsuleFile, path: string): Capsule {
    const from = this.anchor(at, `${path}.at`, offset);
    return { from, to: to === undefined ? from : this.anchor(to, `${path}.to`, offset), radius };
  }

  /** Stretches a clip over `ticks`. Call it once every bone has been named. */
  bake(clip: RigClip, ticks: number): Poses {
    const known = baked.get(clip) ?? new Map<string, Poses>();
    const key = JSON.stringify([ticks, this.bones]);
    const poses = known.get(key) ?? this.sample(clip, ticks);
    baked.set(clip, known.set(key, poses));
    return poses;
  }

  private sample(clip: RigClip, ticks: number): Poses {
    const stride = 2 * (this.bones.length + 1);
    const words = new Int16Array(stride * (ticks + 1));
    let reach = 0;
    for (let tick = 0; tick <= ticks; tick++) {
      const places = clip.positions(this.bones, (clip.seconds * tick) / ticks);
      for (let bone = 0; bone < this.bones.length; bone++) {
        const [forward, up] = [places[bone * 3 + 2] ?? 0, places[bone * 3 + 1] ?? 0];
        words.set(
          [Math.round(forward * POSE_SCALE), Math.round(up * POSE_SCALE)],
          tick * stride + 2 * bone + 2,
        );
        reach = Math.max(reach, Math.abs(forward), Math.abs(up));
      }
    }
    return { last: ticks, stride, words, reach };
  }
}
