import { type Color, GreaterDepth, MeshBasicMaterial, type Object3D } from "three";
import { CRATE_ORDER } from "../scenery/crates.ts";
import { addCopy, solidMeshes } from "./copies.ts";

/**
 * The part of a figure that a crate hides, in its side's colour. It is drawn where it fails the usual depth test, after
 * the crates and before all else, so nothing but a crate can bring it out.
 */
export class Silhouette {
  readonly material = new MeshBasicMaterial({ depthFunc: GreaterDepth, depthWrite: false, visible: false });

  constructor(root: Object3D, tint: Color) {
    this.material.color.copy(tint).multiplyScalar(0.75);
    for (const mesh of solidMeshes(root)) addCopy(mesh, this.material).renderOrder = CRATE_ORDER + 1;
  }
}
