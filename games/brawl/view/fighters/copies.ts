import { type Material, Mesh, MeshBasicMaterial, type Object3D } from "three";

/** The meshes of a dressed model, but for those that glow. */
export function solidMeshes(root: Object3D): Mesh[] {
  const solid: Mesh[] = [];
  root.traverse((node) => {
    if (node instanceof Mesh && !(node.material instanceof MeshBasicMaterial)) solid.push(node);
  });
  return solid;
}

/** Draws a mesh a second time, in the same pose, with another material and no shadow. */
export function addCopy(mesh: Mesh, material: Material): Mesh {
  const copy = mesh.clone(false);
  copy.material = material;
  copy.castShadow = false;
  copy.position.set(0, 0, 0);
  copy.quaternion.identity();
  copy.scale.setScalar(1);
  mesh.add(copy);
  return copy;
}
