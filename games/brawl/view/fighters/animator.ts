import {
  type AnimationClip,
  type Interpolant,
  type Object3D,
  PropertyBinding,
  Quaternion,
  Vector3,
} from "three";

interface Transform {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  readonly scale: Vector3;
}

/** One track of a clip, and the part of a node that it moves. */
interface Channel {
  readonly target: Vector3 | Quaternion;
  readonly curve: Interpolant;
}

const PARTS = ["position", "quaternion", "scale"] as const;

function copy(from: Transform, to: Transform): Transform {
  to.position.copy(from.position);
  to.quaternion.copy(from.quaternion);
  to.scale.copy(from.scale);
  return to;
}

function copyOf(from: Transform): Transform {
  return copy(from, { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() });
}

/** Poses the nodes under a root. It has no clock of its own, so a rollback or hitlag needs no special care. */
export class Animator {
  private readonly clips: ReadonlyMap<string, AnimationClip>;
  private readonly channels = new Map<AnimationClip, Channel[]>();
  private readonly nodes: { readonly node: Object3D; readonly rest: Transform; readonly held: Transform }[] =
    [];

  constructor(
    private readonly root: Object3D,
    clips: readonly AnimationClip[],
  ) {
    this.clips = new Map(clips.map((clip) => [clip.name, clip]));
    root.traverse((node) => {
      if (node !== root) this.nodes.push({ node, rest: copyOf(node), held: copyOf(node) });
    });
  }

  /** Keeps the pose as it is now, for the next clip to fade in from. */
  hold(): void {
    for (const { node, held } of this.nodes) copy(node, held);
  }

  /** `progress` is from 0 to 1. What `weight` falls short of 1 is the held pose. A missing clip is the rest pose. */
  pose(name: string, progress: number, weight = 1): void {
    const clip = this.clips.get(name);
    for (const { node, rest } of this.nodes) copy(rest, node);
    if (!clip) return;
    for (const { target, curve } of this.channelsOf(clip)) {
      target.fromArray(curve.evaluate(progress * clip.duration));
    }
    if (weight >= 1) return;
    for (const { node, held } of this.nodes) {
      node.position.lerp(held.position, 1 - weight);
      node.quaternion.slerp(held.quaternion, 1 - weight);
      node.scale.lerp(held.scale, 1 - weight);
    }
  }

  /** Plays a clip at its own speed. It loops unless its extras say `loop: false`. */
  play(name: string, seconds: number): void {
    const clip = this.clips.get(name);
    const turns = clip && clip.duration > 0 ? seconds / clip.duration : 0;
    this.pose(name, clip?.userData.loop === false ? Math.min(1, turns) : turns % 1);
  }

  private channelsOf(clip: AnimationClip): Channel[] {
    const known = this.channels.get(clip);
    if (known) return known;
    const channels = clip.tracks.flatMap((track): Channel[] => {
      const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
      const node = this.root.getObjectByName(nodeName);
      const part = PARTS.find((name) => name === propertyName);
      if (!node || !part) return [];
      return [{ target: node[part], curve: curveOf(track) }];
    });
    this.channels.set(clip, channels);
    return channels;
  }
}

/** The track's own kind of curve, which three's types leave out, and which may be glTF's cubic spline. */
function curveOf(
  track: AnimationClip["tracks"][number] & { createInterpolant?(): Interpolant },
): Interpolant {
  return track.createInterpolant?.() ?? track.InterpolantFactoryMethodLinear();
}
