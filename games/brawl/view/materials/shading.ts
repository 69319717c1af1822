import { type Material, Uniform } from "three";

/** What all the materials of a page share: the quality and the clock. */
export class Shading {
  /** Moves water, lava, flames and wind. Stop advancing it for reduced motion. */
  readonly seconds = new Uniform(0);
  private readonly materials = new Set<Material>();

  constructor(private current: "basic" | "full") {}

  get quality(): "basic" | "full" {
    return this.current;
  }

  /** May be set at any time. Meshes keep their materials, which recompile when next drawn. */
  set quality(quality: "basic" | "full") {
    if (quality === this.current) return;
    this.current = quality;
    for (const material of this.materials) material.needsUpdate = true;
  }

  /** Makes a material follow the quality until it is disposed of. */
  enrol(material: Material): void {
    this.materials.add(material);
    material.addEventListener("dispose", () => this.materials.delete(material));
  }
}
