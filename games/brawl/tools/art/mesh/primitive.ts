import type { Accessor, Document, GLTF, Material, Primitive, TypedArray } from "@gltf-transform/core";
import type { Surface } from "./surface.ts";

/** Stores numbers in the document's single buffer. */
export function accessor(document: Document, type: GLTF.AccessorType, values: TypedArray): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document.createAccessor().setType(type).setArray(values).setBuffer(buffer);
}

/** A white, non-metallic material: the colour comes from the vertices. */
export function matte(document: Document, name: string, roughness: number): Material {
  return document.createMaterial(name).setMetallicFactor(0).setRoughnessFactor(roughness);
}

/** Turns a surface into a glTF primitive, skinned if `bones` gives the skin's joint order. */
export function primitive(
  document: Document,
  surface: Surface,
  material: Material,
  bones?: readonly string[],
): Primitive {
  const { vertices, indices } = surface;
  const IndexArray = vertices.length < 0xffff ? Uint16Array : Uint32Array;
  const positions = new Float32Array(vertices.flatMap((vertex) => vertex.position));
  const normals = new Float32Array(vertices.flatMap((vertex) => vertex.normal));
  const colours = new Uint8Array(vertices.flatMap((vertex) => vertex.colour));
  const result = document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(accessor(document, "SCALAR", new IndexArray(indices)))
    .setAttribute("POSITION", accessor(document, "VEC3", positions))
    .setAttribute("NORMAL", accessor(document, "VEC3", normals))
    .setAttribute("COLOR_0", accessor(document, "VEC4", colours).setNormalized(true));
  if (!bones) return result;

  const joints = new Uint8Array(vertices.length * 4);
  const weights = new Uint8Array(vertices.length * 4);
  for (const [index, vertex] of vertices.entries()) {
    let unspent = 255;
    for (const [slot, [bone, weight]] of vertex.weights.entries()) {
      if (!bones.includes(bone)) throw new Error(`A part is skinned to "${bone}", which the skeleton lacks.`);
      // The bytes must sum to 255, so the last takes what rounding left.
      const byte = slot === vertex.weights.length - 1 ? unspent : Math.min(unspent, Math.round(weight * 255));
      unspent -= byte;
      joints[index * 4 + slot] = byte > 0 ? bones.indexOf(bone) : 0;
      weights[index * 4 + slot] = byte;
    }
  }
  return result
    .setAttribute("JOINTS_0", accessor(document, "VEC4", joints))
    .setAttribute("WEIGHTS_0", accessor(document, "VEC4", weights).setNormalized(true));
}
