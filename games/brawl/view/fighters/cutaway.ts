import { DoubleSide, GreaterDepth, MeshBasicMaterial, type Object3D } from "three";
import { CRATE_ORDER } from "../scenery/crates.ts";
import { addCopy, solidMeshes } from "./copies.ts";

/**
 * Lets a figure be seen whole through a crate, by pushing the depth that the crate left to just behind the figure.
 * It is drawn after the crates and before all else, so nothing but a crate is cut away.
 */
export class Cutaway {
  readonly material = new MeshBasicMaterial({
    depthFunc: GreaterDepth,
    colorWrite: false,
    side: DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 4,
    visible: false,
  });

  constructor(root: Object3D) {
    for (const mesh of solidMeshes(root)) addCopy(mesh, this.material).renderOrder = CRATE_ORDER + 1;
  }
}
