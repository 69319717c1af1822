import {
  BoxGeometry,
  DynamicDrawUsage,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  Quaternion,
  Vector3,
} from "three";
import type { Assets } from "trifulca";
import { CRATE, MOST_CRATES } from "../../rules/index.ts";
import { loadModel } from "../materials/load-model.ts";
import { Materials } from "../materials/materials.ts";
import type { Shading } from "../materials/shading.ts";

const FOLDER = "props/crate";
const PLAIN_WOOD = 0xb07a40;
const UNSCALED = new Vector3(1, 1, 1);
/** Crates are drawn first, so that a fighter's `Cutaway` can open them. */
export const CRATE_ORDER = -2;

/** Where a crate's middle is, and its rotation as a quaternion. */
export interface CratePose {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly rotation: { readonly x: number; readonly y: number; readonly z: number; readonly w: number };
}

/** All the crates or props of one model, in one draw call. Each frame, `clear` and then `add` each of them. */
export class Crates {
  readonly root = new Group();
  private readonly batches: { readonly mesh: InstancedMesh; readonly within: Matrix4 }[] = [];
  private readonly position = new Vector3();
  private readonly rotation = new Quaternion();
  private readonly matrix = new Matrix4();

  constructor(model: Object3D) {
    model.updateMatrixWorld();
    model.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      const mesh = new InstancedMesh(part.geometry, part.material, MOST_CRATES);
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      mesh.castShadow = true;
      mesh.receiveShadow = true;
      mesh.renderOrder = CRATE_ORDER;
      mesh.frustumCulled = false;
      this.batches.push({ mesh, within: part.matrixWorld });
      this.root.add(mesh);
    });
    this.clear();
  }

  static async load(assets: Assets, shading: Shading): Promise<Crates> {
    const [{ scene }, materials] = await Promise.all([
      loadModel(assets, `${FOLDER}/model.glb`),
      Materials.load(assets, FOLDER, shading),
    ]);
    materials.dress(scene);
    return new Crates(scene);
  }

  /** Plain boxes, to stand in until the model has come. */
  static plain(half = CRATE.half): Crates {
    const box = new BoxGeometry(2, 2, 2).scale(...half);
    return new Crates(new Mesh(box, new MeshLambertMaterial({ color: PLAIN_WOOD })));
  }

  clear(): void {
    for (const { mesh } of this.batches) mesh.count = 0;
  }

  add(pose: CratePose): void {
    const { position, rotation, matrix } = this;
    position.copy(pose);
    rotation.set(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    for (const { mesh, within } of this.batches) {
      if (mesh.count === MOST_CRATES) return;
      mesh.setMatrixAt(mesh.count++, matrix.compose(position, rotation, UNSCALED).multiply(within));
      mesh.instanceMatrix.needsUpdate = true;
    }
  }
}
