import { Mesh, MeshLambertMaterial, MeshStandardMaterial, type Object3D } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { ViewContext } from "trifulca/client";
import type { Content } from "../rules/index.ts";

/** The model of a fighter or a stage. It is shared: clone what is to be changed. */
export type Models = (piece: { readonly folder: string }) => GLTF;

export function meshesOf(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((node) => {
    if (node instanceof Mesh) meshes.push(node);
  });
  return meshes;
}

function useLambert(root: Object3D): void {
  for (const mesh of meshesOf(root)) {
    if (!(mesh.material instanceof MeshStandardMaterial)) continue;
    const { name, color, emissive, map, vertexColors, flatShading, side } = mesh.material;
    mesh.material = new MeshLambertMaterial({ name, color, emissive, map, vertexColors, flatShading, side });
  }
}

/** Loads every fighter and stage, so that no match waits for one. */
export async function loadModels({ assets, content, quality }: ViewContext<Content>): Promise<Models> {
  const loader = new GLTFLoader();
  const load = async ({ folder }: { readonly folder: string }): Promise<[string, GLTF]> => {
    const path = `${folder}/model.glb`;
    const bytes = await assets.bytes(path);
    const model = await loader.parseAsync(bytes.slice().buffer, "").catch((cause: unknown) => {
      throw new Error(`${path} is not a binary glTF model that Brawl can read`, { cause });
    });
    if (quality === "basic") useLambert(model.scene);
    return [folder, model];
  };
  const pieces = [...content.fighters.values(), ...content.stages.values()];
  const models = new Map(await Promise.all(pieces.map(load)));
  return ({ folder }) => {
    const model = models.get(folder);
    if (!model) throw new Error(`${folder} is not in the content`);
    return model;
  };
}
