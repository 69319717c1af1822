import { Document, type Material, type Node } from "@gltf-transform/core";
import { Quaternion, Vector3 } from "three";
import { compress } from "../compress.ts";
import { accessor, matte } from "../mesh/primitive.ts";
import type { Point } from "../mesh/shapes.ts";
import { Animator } from "../rig/animation.ts";
import type { StageLayout } from "./layout.ts";
import { type PictureDesign, pictureFiles } from "./pictures.ts";
import { type Part, STEP } from "./sculpture.ts";

/** A clip that plays once, and gives the scale of some parts, by name, as `progress` runs from 0 to 1. */
export interface ScaleClip {
  readonly ticks: number;
  at(progress: number): Readonly<Record<string, Point>>;
}

export interface StageDesign {
  /** In the game's coordinates, with the play plane at z = 0. */
  model(layout: StageLayout): Part[];
  readonly pictures: Readonly<Record<string, PictureDesign>>;
  readonly things?: { parts(): Part[]; readonly clips: Readonly<Record<string, ScaleClip>> };
}

function documentOf(parts: readonly Part[], clips: Readonly<Record<string, ScaleClip>> = {}): Document {
  const document = new Document();
  const root = document.getRoot();
  const materialNamed = (name: string): Material =>
    root.listMaterials().find((material) => material.getName() === name) ?? matte(document, name, 1);
  const nodeOf = (part: Part): Node => {
    const node = document.createNode(part.name).setTranslation([...part.pivot]);
    for (const [material, { positions, colours, indices }] of part.sculptures) {
      const primitive = document
        .createPrimitive()
        .setMaterial(materialNamed(material))
        .setIndices(accessor(document, "SCALAR", new Uint16Array(indices)))
        .setAttribute("POSITION", accessor(document, "VEC3", new Int16Array(positions)))
        .setAttribute("COLOR_0", accessor(document, "VEC4", new Uint8Array(colours)).setNormalized(true));
      node.addChild(
        document
          .createNode()
          .setScale([STEP, STEP, STEP])
          .setMesh(document.createMesh().addPrimitive(primitive)),
      );
    }
    for (const child of part.children) node.addChild(nodeOf(child));
    return node;
  };
  const scene = document.createScene();
  root.setDefaultScene(scene);
  for (const part of parts) scene.addChild(nodeOf(part));

  const animator = new Animator(document);
  for (const [name, { ticks, at }] of Object.entries(clips)) {
    const nodes = root.listNodes().filter((node) => node.getName() in at(0));
    const frames = Array.from({ length: ticks + 1 }, (_, tick) => {
      const scales = Object.entries(at(tick / ticks));
      return new Map(
        scales.map(([node, scale]) => [
          node,
          { translation: new Vector3(), rotation: new Quaternion(), scale: new Vector3(...scale) },
        ]),
      );
    });
    animator.addFrames(name, { ticks, loops: false }, nodes, frames);
  }
  return document;
}

/** Everything in a stage's folder that is generated, by file name. */
export async function stageFiles(design: StageDesign, layout: StageLayout): Promise<Map<string, Uint8Array>> {
  const { things, pictures } = design;
  const files = new Map(Object.entries(pictures).flatMap(([name, picture]) => pictureFiles(name, picture)));
  files.set("model.glb", await compress(documentOf(design.model(layout))));
  if (things) files.set("things.glb", await compress(documentOf(things.parts(), things.clips)));
  return files;
}
