import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Assets } from "trifulca";

/** Reads a binary glTF file, compressed or not. Its materials are as in the file until they are dressed. */
export async function loadModel(assets: Assets, path: string): Promise<GLTF> {
  const bytes = await assets.bytes(path);
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  return loader.parseAsync(bytes.slice().buffer, "").catch((cause: unknown) => {
    throw new Error(`${path} is not a binary glTF model that Brawl can read`, { cause });
  });
}
