import { Document, type Node } from "@gltf-transform/core";
import { Matrix4 } from "three";
import { accessor, matte, primitive } from "./mesh/primitive.ts";
import { Surface } from "./mesh/surface.ts";
import { addAnimation } from "./rig/animation.ts";
import type { Clip } from "./rig/clip.ts";
import { type Bone, type Build, Skeleton } from "./rig/skeleton.ts";

/** What a fighter's parts are added to. */
export interface Sculpture {
  skeleton: Skeleton;
  /** Keeps its colours. */
  body: Surface;
  /** Tinted with the player's colour, so paint it white and grey. */
  team: Surface;
}

/** All that sets one fighter's model apart. List a new one in `make-art.ts`. */
export interface FighterDesign {
  build: Build;
  sculpt(sculpture: Sculpture): void;
  clips: Record<string, Clip>;
}

/** A skinned, animated model in two draw calls, facing +Z with its feet at the origin. */
export function fighterDocument(name: string, design: FighterDesign): Document {
  const skeleton = new Skeleton(design.build);
  const body = new Surface("smooth");
  const team = new Surface("smooth");
  design.sculpt({ skeleton, body, team });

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
  const mesh = document
    .createMesh(name)
    .addPrimitive(primitive(document, body, matte(document, "body", 0.85), boneNames))
    .addPrimitive(primitive(document, team, matte(document, "team", 0.6), boneNames));
  scene.addChild(document.createNode("figure").setMesh(mesh).setSkin(skin));

  for (const [clipName, clip] of Object.entries(design.clips)) {
    addAnimation(document, skeleton, skin.listJoints(), clipName, clip);
  }
  return document;
}
