import { Document } from "@gltf-transform/core";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { compress } from "../compress.ts";
import { accessor, matte } from "../mesh/primitive.ts";
import { crateSide } from "./patterns.ts";
import { pictureFiles } from "./pictures.ts";

const SIDE = 0.8;

/** The crate's model and pictures, by file name. */
export async function crateFiles(): Promise<Map<string, Uint8Array>> {
  const document = new Document();
  const shape = new RoundedBoxGeometry(SIDE, SIDE, SIDE, 1, 0.03);
  const values = (name: string): Float32Array<ArrayBuffer> =>
    new Float32Array(shape.getAttribute(name).array);
  const primitive = document
    .createPrimitive()
    .setMaterial(matte(document, "wood", 0.8))
    .setAttribute("POSITION", accessor(document, "VEC3", values("position")))
    .setAttribute("NORMAL", accessor(document, "VEC3", values("normal")))
    .setAttribute("TEXCOORD_0", accessor(document, "VEC2", values("uv")));
  const node = document.createNode("crate").setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  const pictures = pictureFiles("wood", { pattern: crateSide, pixels: 128, relief: true });
  return new Map([...pictures, ["model.glb", await compress(document)]]);
}
