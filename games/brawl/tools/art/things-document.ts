import { Document } from "@gltf-transform/core";
import { Vector3 } from "three";
import type { Point } from "./mesh/shapes.ts";
import { Animator } from "./rig/animation.ts";
import type { Turn } from "./rig/pose.ts";
import { turned } from "./rig/solver.ts";
import { emptySurfaces, type Finish, type Surfaces, surfacesMesh } from "./surfaces.ts";

/** Moves a whole thing. `progress` runs from 0 to 1, and `turn` is in degrees about X, Y and Z. */
export interface ThingClip {
  ticks: number;
  loops: boolean;
  at(progress: number): { move?: Point; turn?: Turn; scale?: Point };
}

/** A projectile or hazard, built about the origin and pointing along +X. Its parts take no skin. */
export interface ThingDesign {
  sculpt(surfaces: Surfaces): void;
  /** By the names in the thing's `animations`. */
  clips?: Record<string, ThingClip>;
}

/** A node for each thing. Clips move a child of that node, which is thus free to be placed. */
export function thingsDocument(things: Record<string, ThingDesign>, finish: Finish): Document {
  const document = new Document();
  const scene = document.createScene("things");
  document.getRoot().setDefaultScene(scene);
  const animator = new Animator(document);
  for (const [name, thing] of Object.entries(things)) {
    const surfaces = emptySurfaces(finish);
    thing.sculpt(surfaces);
    const shape = document.createNode(`${name}Shape`).setMesh(surfacesMesh(document, surfaces, finish));
    scene.addChild(document.createNode(name).addChild(shape));
    for (const [clipName, clip] of Object.entries(thing.clips ?? {})) {
      const frames = Array.from({ length: clip.ticks + 1 }, (_, tick) => {
        const { move = [0, 0, 0], turn = [0, 0, 0], scale = [1, 1, 1] } = clip.at(tick / clip.ticks);
        const transform = {
          translation: new Vector3(...move),
          rotation: turned(turn),
          scale: new Vector3(...scale),
        };
        return new Map([[shape.getName(), transform]]);
      });
      animator.addFrames(`${name}.${clipName}`, clip, [shape], frames);
    }
  }
  return document;
}
