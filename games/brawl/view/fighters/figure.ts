import {
  BackSide,
  Color,
  MathUtils,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type Object3D,
  SkinnedMesh,
} from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Stage } from "../../rules/index.ts";
import { meshesOf } from "../models.ts";
import type { Quality } from "../quality.ts";
import { Animator } from "./animator.ts";
import { BlobShadow } from "./blob-shadow.ts";
import type { Look } from "./look.ts";

/** The material of this name takes the seat's colour. */
const TEAM_MATERIAL = "team";
const TURN_RATE = 32;
const OUTLINE_METRES = 0.017;

type Lit = MeshStandardMaterial | MeshLambertMaterial;

/** The back of a slightly swollen copy shows as a line round the model. */
function outlineMaterial(colour: string): MeshBasicMaterial {
  const material = new MeshBasicMaterial({ color: new Color(colour).multiplyScalar(0.07), side: BackSide });
  material.onBeforeCompile = (shader): void => {
    shader.vertexShader = shader.vertexShader.replace(
      "#include <begin_vertex>",
      `vec3 transformed = position + normal * ${OUTLINE_METRES};`,
    );
  };
  return material;
}

/** One fighter's own copy of a model, in its seat's colour. */
export class Figure {
  private readonly root: Object3D;
  private readonly blob = new BlobShadow();
  private readonly animator: Animator;
  private readonly materials: Lit[] = [];
  private readonly outline: MeshBasicMaterial | undefined;

  constructor(world: Object3D, model: GLTF, colour: string, quality: Quality) {
    this.root = clone(model.scene);
    this.root.visible = false;
    world.add(this.root, this.blob.mesh);
    this.animator = new Animator(this.root, model.animations);
    this.outline = quality === "full" ? outlineMaterial(colour) : undefined;
    for (const mesh of meshesOf(this.root)) {
      // The bounds are those of the rest pose.
      mesh.frustumCulled = false;
      if (this.outline) {
        const hull = mesh.clone(false);
        hull.material = this.outline;
        mesh.parent?.add(hull);
      }
      mesh.castShadow = true;
      const { material } = mesh;
      if (!(material instanceof MeshStandardMaterial || material instanceof MeshLambertMaterial)) continue;
      const own = material.clone();
      if (own.name === TEAM_MATERIAL) own.color.set(colour);
      mesh.material = own;
      this.materials.push(own);
    }
  }

  /** No look hides the figure. */
  show(look: Look | undefined, stage: Stage, deltaSeconds: number): void {
    const { root } = this;
    const appears = !root.visible;
    root.visible = look !== undefined;
    this.blob.show(look, stage);
    if (!look) return;
    const { x, y, z, yaw, flash, heat } = look;
    root.position.set(x, y, z);
    root.rotation.y =
      look.snaps || appears ? yaw : MathUtils.damp(root.rotation.y, yaw, TURN_RATE, deltaSeconds);
    // Mirrored, a pose reads the same from either side.
    root.scale.x = root.rotation.y < -0.01 ? -1 : 1;
    this.animator.pose(look.clip, look.ticks);
    for (const { emissive } of this.materials) emissive.setRGB(flash + heat * 0.22, flash, flash);
  }

  /** Geometry belongs to the model, and stays. */
  dispose(): void {
    this.root.removeFromParent();
    this.blob.mesh.removeFromParent();
    this.outline?.dispose();
    for (const material of this.materials) material.dispose();
    for (const mesh of meshesOf(this.root)) if (mesh instanceof SkinnedMesh) mesh.skeleton.dispose();
  }
}
