import type { Animation, Document, Node } from "@gltf-transform/core";
import { Object3D, Quaternion, Vector3 } from "three";
import { sampleTrack, type Track } from "trifulca/importing";
import type { Transform } from "../../art/rig/solver.ts";

/** Every bone's own transform at one moment, by name. */
export type Frame = ReadonlyMap<string, Transform>;

/** One of the model's own animations. */
export interface OwnClip {
  readonly name: string;
  readonly seconds: number;
  /** Poses the puppet. */
  show(seconds: number): void;
}

export const placeOf = (bone: Object3D): Vector3 => new Vector3().setFromMatrixPosition(bone.matrixWorld);

export function turnOf(bone: Object3D): Quaternion {
  const turn = new Quaternion();
  bone.matrixWorld.decompose(new Vector3(), turn, new Vector3());
  return turn.normalize();
}

/** A bone, its parent, and so on. */
export function lineage(bone: Object3D): Object3D[] {
  const line = [bone];
  bone.traverseAncestors((each) => line.push(each));
  return line;
}

export const isUnder = (bone: Object3D, top: Object3D): boolean =>
  bone === top || (bone.parent !== null && isUnder(bone.parent, top));

/** Turns a bone about itself, by a rotation in the model's space. */
export function turnBy(bone: Object3D, turn: Quaternion): void {
  if (!bone.parent) return;
  const frame = turnOf(bone.parent);
  const own = frame.clone().invert().multiply(turn).multiply(frame);
  // A mirrored frame is taken apart as a rotation and a flip of x.
  if (bone.parent.matrixWorld.determinant() < 0) own.set(own.x, -own.y, -own.z, own.w);
  bone.quaternion.premultiply(own).normalize();
  bone.updateMatrixWorld();
}

export const turnTo = (bone: Object3D, turn: Quaternion): void =>
  turnBy(bone, turn.clone().multiply(turnOf(bone).invert()));

const PARTS = new Map<string | null, "position" | "quaternion" | "scale">([
  ["translation", "position"],
  ["rotation", "quaternion"],
  ["scale", "scale"],
]);

/** The nodes of a model, to be posed and measured. Their names must be unique. */
export class Puppet {
  /** Three nodes above the model's own: one moves and squashes it, one spins it, and one stands it at the origin. */
  readonly mover: Object3D;
  readonly spinner: Object3D;
  readonly fitter: Object3D;
  /** Parents come before their children. */
  readonly nodes = new Map<Object3D, Node>();
  readonly bones = new Map<Node, Object3D>();
  readonly clips: OwnClip[];
  private readonly rests = new Map<Object3D, Transform>();

  constructor(private readonly document: Document) {
    const scene = document.getRoot().getDefaultScene();
    const tops = scene?.listChildren() ?? [];
    const mover = document.createNode("brawlMover");
    scene?.addChild(mover);
    this.mover = this.adopt(mover, new Object3D());
    this.spinner = this.addMarker("brawlSpinner", this.mover, new Vector3());
    this.fitter = this.addMarker("brawlFitter", this.spinner, new Vector3());
    for (const top of tops) {
      this.nodes.get(this.fitter)?.addChild(top);
      this.adopt(top, this.fitter);
    }
    this.clips = document
      .getRoot()
      .listAnimations()
      .flatMap((animation, at) => this.clipOf(animation, at));
    this.rest();
  }

  /** A new node that rides on `parent`, and is at `place` in the present pose. */
  addMarker(name: string, parent: Object3D, place: Vector3): Object3D {
    const node = this.document.createNode(name).setTranslation(parent.worldToLocal(place.clone()).toArray());
    this.nodes.get(parent)?.addChild(node);
    return this.adopt(node, parent);
  }

  /** Makes a bone's present transform that of its rest. */
  settle(bone: Object3D): void {
    const { position, quaternion, scale } = bone;
    this.rests.set(bone, {
      translation: position.clone(),
      rotation: quaternion.clone(),
      scale: scale.clone(),
    });
    const { x, y, z, w } = quaternion;
    this.nodes
      .get(bone)
      ?.setTranslation(position.toArray())
      .setRotation([x, y, z, w])
      .setScale(scale.toArray());
  }

  rest(): void {
    this.reset();
    this.update();
  }

  update(): void {
    this.mover.updateMatrixWorld();
  }

  frame(): Frame {
    return new Map(
      [...this.nodes.keys()].map(({ name, position, quaternion, scale }) => [
        name,
        { translation: position.clone(), rotation: quaternion.clone(), scale: scale.clone() },
      ]),
    );
  }

  private reset(): void {
    for (const [bone, { translation, rotation, scale }] of this.rests) {
      bone.position.copy(translation);
      bone.quaternion.copy(rotation);
      bone.scale.copy(scale);
    }
  }

  private adopt(node: Node, parent: Object3D): Object3D {
    const bone = new Object3D();
    bone.name = node.getName();
    bone.position.fromArray(node.getTranslation());
    bone.quaternion.fromArray(node.getRotation()).normalize();
    bone.scale.fromArray(node.getScale());
    parent.add(bone);
    bone.updateMatrixWorld();
    this.nodes.set(bone, node);
    this.bones.set(node, bone);
    this.settle(bone);
    for (const child of node.listChildren()) this.adopt(child, bone);
    return bone;
  }

  private clipOf(animation: Animation, at: number): OwnClip[] {
    const channels = animation.listChannels().flatMap((channel) => {
      const [node, sampler] = [channel.getTargetNode(), channel.getSampler()];
      const [bone, part] = [node && this.bones.get(node), PARTS.get(channel.getTargetPath())];
      const [times, values] = [sampler?.getInput()?.getArray(), sampler?.getOutput()?.getArray()];
      if (!bone || !part || !sampler || !times?.length || !values?.length) return [];
      const track: Track = { times, values, interpolation: sampler.getInterpolation() };
      return [{ target: bone[part], track, value: part === "quaternion" ? [0, 0, 0, 1] : [0, 0, 0] }];
    });
    // Clips that were cut from one timeline may start well after 0.
    const start = channels.reduce((least, { track }) => Math.min(least, track.times[0] ?? 0), Infinity);
    const end = channels.reduce(
      (most, { track }) => Math.max(most, track.times[track.times.length - 1] ?? 0),
      start,
    );
    const show = (seconds: number): void => {
      this.reset();
      for (const { target, track, value } of channels) {
        sampleTrack(track, start + seconds, value);
        target.fromArray(value);
        if (target instanceof Quaternion) target.normalize();
      }
      this.update();
    };
    return channels.length > 0
      ? [{ name: animation.getName() || `clip ${at + 1}`, seconds: end - start, show }]
      : [];
  }
}
