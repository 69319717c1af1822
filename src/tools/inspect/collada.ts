import { all, ColladaFile } from "../importing/collada/collada-file.ts";
import { ModelFiles } from "../importing/model-files.ts";
import { counted, type Inspection } from "./inspection.ts";

/** Needs none of the model's pictures. */
export async function inspectCollada(path: string): Promise<Inspection> {
  const dae = new ColladaFile(await new ModelFiles(path).bytes(), path);
  const { root, upAxis, unitMetres } = dae;
  const skins = all(root, "library_controllers", "controller", "skin");
  const joints = new Set(skins.flatMap((skin) => dae.names(dae.input(dae.need(skin, "joints"), "JOINT"))))
    .size;
  const meshes = all(root, "library_geometries", "geometry", "mesh").length;
  const animated = all(root, "library_animations", "animation").length > 0;
  const skinned = skins.length > 0;
  return {
    facts: { kind: "collada", upAxis, unitMetres, skinned, joints, meshes, animated },
    lines: [
      `A COLLADA model with ${counted(meshes, "mesh", "meshes")} and ${skinned ? counted(joints, "joint") : "no skin"}${animated ? ", animated" : ""}`,
      `Its ${upAxis.charAt(0).toLowerCase()} axis is up, and its unit is ${unitMetres} m`,
    ],
  };
}
