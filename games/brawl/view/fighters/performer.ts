import type { Object3D } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import type { Stage } from "../../rules/index.ts";
import type { Quality } from "../quality.ts";
import { BlobShadow } from "./blob-shadow.ts";
import { Figure } from "./figure.ts";
import type { Look } from "./look.ts";

/** A figure on the stage, with the shadow that its quality calls for. */
export class Performer {
  private readonly figure: Figure;
  private readonly blob: BlobShadow | undefined;

  constructor(world: Object3D, model: GLTF, colour: string, quality: Quality) {
    this.figure = new Figure(model, colour, quality);
    this.blob = quality === "basic" ? new BlobShadow() : undefined;
    world.add(this.figure.root);
    if (this.blob) world.add(this.blob.mesh);
  }

  show(look: Look | undefined, stage: Stage, deltaSeconds: number): void {
    this.figure.show(look, deltaSeconds);
    this.blob?.show(look, stage);
  }

  dispose(): void {
    this.figure.dispose();
    this.blob?.mesh.removeFromParent();
  }
}
