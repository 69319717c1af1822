import { Document } from "@gltf-transform/core";
import { Color } from "three";
import { matte, primitive } from "./mesh/primitive.ts";
import type { Surface } from "./mesh/surface.ts";

/** One node and one draw call of a stage. */
export interface StagePart {
  name: string;
  surface: Surface;
  /** The sRGB colour of its own light, if it gives any. Such a part gets a material of its own name. */
  glow?: number;
}

/** A static, vertex-coloured model in the game's coordinates, with the play plane at z = 0. */
export function stageDocument(name: string, parts: readonly StagePart[]): Document {
  const document = new Document();
  const scene = document.createScene(name);
  document.getRoot().setDefaultScene(scene);
  const terrain = matte(document, "terrain", 0.95);
  for (const part of parts) {
    const { r, g, b } = new Color(part.glow ?? 0);
    const material =
      part.glow === undefined ? terrain : matte(document, part.name, 0.3).setEmissiveFactor([r, g, b]);
    const mesh = document.createMesh(part.name).addPrimitive(primitive(document, part.surface, material));
    scene.addChild(document.createNode(part.name).setMesh(mesh));
  }
  return document;
}
