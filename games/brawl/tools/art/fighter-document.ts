import { Document, type Node } from "@gltf-transform/core";
import { Matrix4 } from "three";
import { accessor } from "./mesh/primitive.ts";
import { Animator } from "./rig/animation.ts";
import type { Clip } from "./rig/clip.ts";
import { type Bone, type Build, Skeleton } from "./rig/skeleton.ts";
import { emptySurfaces, type Finish, type Surfaces, surfacesMesh } from "./surfaces.ts";
import type { ThingDesign } from "./things-document.ts";

/** What a fighter's parts are added to. */
export interface Sculpture extends Surfaces {
  skeleton: Skeleton;
}

/** All that sets one fighter's model apart. List a new one in `make-art.ts`. */
export interface FighterDesign extends Finish {
  build: Build;
  sculpt(sculpture: Sculpture): void;
  clips: Record<string, Clip>;
  /** Written to `things.glb`. */
  things?: Record<string, ThingDesign>;
}

/** A skinned, animated model in up to four draw calls, facing +Z with its feet at the origin. */
export function fighterDocument(name: string, design: FighterDesign): Document {
  const skeleton = new Skeleton(design.build);
  const surfaces = emptySurfaces(design);
  design.sculpt({ skeleton, ...surfaces });
  for (const { vertices } of Object.values(surfaces)) skeleton.measure(vertices);

  const document = new Document();
  const scene = document.createScene(name);
  document.getRoot().setDefaultScene(scene);
  const skin = document.createSkin(name);
  const joints = new Map<Bone | undefined, Node>();
  for (const bone of skeleton.bones) {
    const joint = document.createNode(bone.name).setTranslation(bone.offset.toArray());
    (joints.get(bone.parent) ?? scene).addChild(joint);
    joints.set(bone, joint);
    skin.addJoint(joint);
  }
  const inverseBinds = skeleton.bones.flatMap(({ position }) =>
    new Matrix4().setPosition(position).invert().toArray(),
  );
  skin.setInverseBindMatrices(accessor(document, "MAT4", new Float32Array(inverseBinds)));

  const boneNames = skeleton.bones.map((bone) => bone.name);
  const mesh = surfacesMesh(document, surfaces, design, boneNames).setName(name);
  scene.addChild(document.createNode("figure").setMesh(mesh).setSkin(skin));

  const animator = new Animator(document);
  for (const [clipName, clip] of Object.entries(design.clips)) {
    animator.addClip(clipName, clip, skeleton, skin.listJoints());
  }
  return document;
}
