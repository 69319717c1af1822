import { BufferGeometry, Float32BufferAttribute, Group, type Material, Mesh } from "three";
import type { LoosePiece, TerrainRegion, TerrainShape, Vertex } from "trifulca/terrain";
import type { Materials } from "../materials/materials.ts";
import { type Depth, extrude, type Faces } from "./extrusion.ts";
import { cornerOf, gapTo, type Outline } from "./outlines.ts";
import { Relief } from "./relief.ts";

/** The part of a `stage.json` that gives its ground. */
export interface Ground {
  readonly terrain: readonly {
    readonly points: Outline;
    readonly material: string;
    readonly modelled?: boolean;
  }[];
  readonly depth: Depth;
}

/** A piece of falling terrain. Its origin is the loose piece's middle, halfway between the back and the front. */
export class Debris extends Group {
  /** Takes it out of the scene for good. */
  override dispose(): void {
    this.removeFromParent();
    for (const child of this.children) if (child instanceof Mesh) child.geometry.dispose();
  }
}

function meshOf({ position, color, sunk }: Faces, material: Material): Mesh {
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(position, 3))
    .setAttribute("color", new Float32BufferAttribute(color, 3))
    .setAttribute("sunk", new Float32BufferAttribute(sunk, 1));
  geometry.computeVertexNormals();
  const mesh = new Mesh(geometry, material);
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  return mesh;
}

/** Draws a terrain as it is carved, in at most two draw calls a region. */
export class TerrainMesh {
  readonly root = new Group();
  private readonly relief: Relief;
  private readonly shown = new Map<TerrainRegion, Mesh[]>();

  constructor(
    private readonly ground: Ground,
    private readonly materials: Materials,
  ) {
    this.relief = new Relief(ground.terrain.map(({ points }) => points));
  }

  /** Builds only the regions that are new since the last shape, whether a cut was added or rolled back. */
  show({ regions }: Pick<TerrainShape, "regions">): void {
    for (const [region, meshes] of this.shown) {
      if (regions.includes(region)) continue;
      this.shown.delete(region);
      for (const mesh of meshes) mesh.removeFromParent().geometry.dispose();
    }
    for (const region of regions) {
      if (this.shown.has(region)) continue;
      const meshes = this.meshesOf(region);
      this.shown.set(region, meshes);
      for (const mesh of meshes) this.root.add(mesh);
    }
  }

  /** Looks just as the piece did before it came loose. */
  debris({ piece, outline: around, x, y }: Pick<LoosePiece, "piece" | "outline" | "x" | "y">): Debris {
    const { terrain, depth } = this.ground;
    const outline = around.map((point): Vertex => [point[0] + x, point[1] + y]);
    const broken = outline.map((from, index) => {
      const to = cornerOf(outline, index + 1);
      return gapTo(cornerOf(terrain, piece).points, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]) > 0.01;
    });
    const debris = new Debris();
    for (const mesh of this.meshesOf({ piece, core: false, outline, holes: [], broken: [broken] })) {
      mesh.position.set(-x, -y, -(depth.back + depth.front) / 2);
      debris.add(mesh);
    }
    return debris;
  }

  private meshesOf(region: TerrainRegion): Mesh[] {
    const { points, material, modelled } = cornerOf(this.ground.terrain, region.piece);
    if (modelled) return [];
    const { whole, cut } = extrude(region, points, this.ground.depth, this.relief);
    const meshes = [meshOf(whole, this.materials.terrain(material, region.core ? "core" : "ground"))];
    if (cut.position.length > 0) meshes.push(meshOf(cut, this.materials.terrain(material, "cut")));
    return meshes;
  }
}
