import { extname } from "node:path";
import type { Accessor, Document } from "@gltf-transform/core";
import { readCollada } from "./collada/read-collada.ts";
import { ModelFiles } from "./model-files.ts";
import { readGltf } from "./read-gltf.ts";

const READERS = new Map<string, (files: ModelFiles) => Promise<Document>>([
  [".glb", readGltf],
  [".gltf", readGltf],
  [".vrm", readGltf],
  [".dae", readCollada],
]);

/** Whole numbers that stand for fractions become those. Returns false if any is not a finite number. */
function toFloats(accessor: Accessor | null): boolean {
  if (accessor && !(accessor.getArray() instanceof Float32Array)) {
    const size = accessor.getElementSize();
    const floats = new Float32Array(accessor.getCount() * size);
    const element: number[] = [];
    for (let at = 0; at < accessor.getCount(); at++) floats.set(accessor.getElement(at, element), at * size);
    accessor.setArray(floats).setNormalized(false);
  }
  return accessor?.getArray()?.every(Number.isFinite) ?? true;
}

function plainNumbers(document: Document, file: string): void {
  const root = document.getRoot();
  for (const [at, mesh] of root.listMeshes().entries()) {
    const place = `${file}: meshes[${at}]${mesh.getName() && ` "${mesh.getName()}"`}`;
    for (const primitive of mesh.listPrimitives()) {
      for (const holder of [primitive, ...primitive.listTargets()]) {
        for (const semantic of holder.listSemantics().filter((name) => !/^(JOINTS|COLOR)_/.test(name))) {
          if (!toFloats(holder.getAttribute(semantic)) && semantic === "POSITION")
            throw new Error(`${place} has a position that is not a number`);
        }
      }
      const count = primitive.getAttribute("POSITION")?.getCount() ?? 0;
      const indices = primitive.getIndices()?.getArray();
      if (count === 0) primitive.dispose();
      else if (indices?.some((index: number) => index >= count))
        throw new Error(`${place} has an index past its ${count} vertices`);
    }
    if (mesh.listPrimitives().length === 0) mesh.dispose();
  }
  for (const [at, animation] of root.listAnimations().entries()) {
    if (!animation.listSamplers().every((each) => toFloats(each.getInput()) && toFloats(each.getOutput())))
      throw new Error(`${file}: animations[${at}] "${animation.getName()}" has a key that is not a number`);
  }
}

/** Keeps the default scene, or else the first with anything in it, or else makes one of all the nodes. */
function oneScene(document: Document): void {
  const root = document.getRoot();
  const scenes = root.listScenes();
  const filled = [root.getDefaultScene(), ...scenes].find((each) => each?.listChildren().length);
  const scene = filled ?? document.createScene();
  if (!filled) for (const node of root.listNodes()) if (!node.getParentNode()) scene.addChild(node);
  for (const other of scenes) if (other !== scene) other.dispose();
  root.setDefaultScene(scene);
}

/**
 * Reads a model from disk, with the files that it names. The result has y up, lengths in metres as far as the file
 * tells, one scene, which is the default, and no compression. Positions, normals and keys are 32-bit floats.
 */
export async function readModel(
  file: string,
  { note, skipMissingTextures }: { note?(sentence: string): void; skipMissingTextures?: boolean } = {},
): Promise<Document> {
  const reader = READERS.get(extname(file).toLowerCase());
  if (!reader) {
    throw new Error(
      `${file} is not named as a model (${[...READERS.keys()].join(", ")}); export it from your editor as glTF`,
    );
  }
  const document = await reader(new ModelFiles(file, note, skipMissingTextures));
  plainNumbers(document, file);
  oneScene(document);
  return document;
}
