import {
  Box3,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Object3D,
  PropertyBinding,
  Vector3,
} from "three";
import type { Assets } from "trifulca";
import type { LoosePiece, TerrainShape } from "trifulca/terrain";
import type { Platform, Stage } from "../../rules/index.ts";
import { loadModel } from "../materials/load-model.ts";
import { Materials } from "../materials/materials.ts";
import { checkTerrain } from "../materials/materials-file.ts";
import type { Shading } from "../materials/shading.ts";
import { Crates } from "./crates.ts";
import { Lighting } from "./lighting.ts";
import type { StageLook } from "./look-file.ts";
import { makeMotes } from "./motes.ts";
import { makeSky, tintAir } from "./sky.ts";
import { slabOf } from "./slabs.ts";
import { type Debris, type Ground, TerrainMesh } from "./terrain-mesh.ts";
import { Trim } from "./trim.ts";

/** What the scenery needs of a `stage.json`, and the stage's path among the assets. */
export interface StagePlan extends Ground {
  readonly folder: string;
  readonly platforms: readonly Platform[];
  readonly props: Stage["props"];
}

/** A node, and where the model has it. */
interface Placed {
  readonly node: Object3D;
  readonly home: Vector3;
}

/** Shadows fall this far around the terrain, in metres. */
const SHADOW_MARGIN = new Box3(new Vector3(-3, 0, -6), new Vector3(3, 10, 1));
const SLAB_COLOUR = 0xa89880;
const TURN = 2 * Math.PI;

/** One stage with its sky and lights. Add `root` to a scene; it looks right from any number of cameras. */
export class Scenery {
  readonly root = new Group();
  /** What draws each of the stage's own props. */
  readonly props: readonly Crates[];
  private readonly lighting: Lighting;
  private readonly terrain: TerrainMesh;
  private readonly motes = new Group();
  private readonly trims: Trim[] = [];
  private readonly platforms: (Placed | undefined)[];
  private readonly motions: (Placed & { readonly spin: Vector3; readonly bob: number })[];
  private shape: TerrainShape | undefined;

  /** `materials` also dresses the stage's things. */
  private constructor(
    plan: StagePlan,
    look: StageLook,
    modelled: Object3D | undefined,
    readonly materials: Materials,
  ) {
    const model = modelled ?? new Group();
    const placed = (name: string, place: string): Placed => {
      const node = model.getObjectByName(PropertyBinding.sanitizeNodeName(name));
      if (!node) throw new Error(`${plan.folder}/${place}.node names "${name}", which is not in model.glb`);
      return { node, home: node.position.clone() };
    };
    this.platforms = plan.platforms.map((platform, index) => {
      if (platform.node !== undefined) return placed(platform.node, `stage.json: platforms[${index}]`);
      // A model is taken to show the platforms that stand still, but it cannot move one without a node.
      if (modelled && !platform.path) return undefined;
      const node = slabOf(platform, new MeshStandardMaterial({ name: "platform", color: SLAB_COLOUR }));
      model.add(node);
      return { node, home: new Vector3() };
    });
    this.motions = look.motions.map(({ node, spin, bob }, index) => ({
      ...placed(node, `look.json: motions[${index}]`),
      spin: new Vector3(...spin),
      bob,
    }));

    const corners = plan.terrain.flatMap(({ points }) => points.map(([x, y]) => new Vector3(x, y, 0)));
    const { min, max } = new Box3().setFromPoints(corners);
    this.lighting = new Lighting(look, new Box3(min.add(SHADOW_MARGIN.min), max.add(SHADOW_MARGIN.max)));
    const terrain = modelled ? plan.terrain : plan.terrain.map((piece) => ({ ...piece, modelled: false }));
    this.terrain = new TerrainMesh({ ...plan, terrain }, materials);
    tintAir(materials.air, look);
    materials.dress(model);
    // Props may share a node, so all are found before any leaves the model.
    const nodes = plan.props.map(
      ({ node }, index) => modelled && placed(node, `stage.json: props[${index}]`).node,
    );
    this.props = plan.props.map(({ half }, index) => {
      const node = nodes[index]?.removeFromParent();
      node?.position.set(0, 0, 0);
      return node ? new Crates(node) : Crates.plain(half);
    });
    for (const { root } of this.props) this.root.add(root);
    this.prepare(model, plan);
    for (const motes of look.particles) this.motes.add(makeMotes(motes, materials));
    const sky = makeSky(look, materials.air, materials.shading);
    this.root.add(this.lighting.root, this.terrain.root, model, this.motes, sky);
    this.animate(0, false);
  }

  static async load(
    assets: Assets,
    plan: StagePlan,
    coming: Promise<StageLook>,
    shading: Shading,
  ): Promise<Scenery> {
    const path = `${plan.folder}/model.glb`;
    const [look, model, materials] = await Promise.all([
      coming,
      assets.paths.includes(path) ? loadModel(assets, path) : undefined,
      Materials.load(assets, plan.folder, shading),
    ]);
    checkTerrain(plan.folder, plan.terrain, materials.names);
    return new Scenery(plan, look, model?.scene, materials);
  }

  /** The stage in plain stone under its sky, with slabs for platforms. It needs no file. */
  static plain(plan: StagePlan, look: StageLook, shading: Shading): Scenery {
    const platforms = plan.platforms.map((platform) => ({ ...platform, node: undefined }));
    return new Scenery({ ...plan, platforms }, { ...look, motions: [] }, undefined, Materials.plain(shading));
  }

  /** Call it with each frame's shape: the same one costs nothing. There is no ground until the first call. */
  showTerrain(shape: TerrainShape): void {
    if (shape === this.shape) return;
    this.shape = shape;
    this.terrain.show(shape);
    for (const trim of this.trims) trim.show(shape.regions);
  }

  debris(piece: LoosePiece): Debris {
    return this.terrain.debris(piece);
  }

  /** Puts the node of `platforms[index]`, if it has one, at this offset from where the platform is given. */
  movePlatform(index: number, dx: number, dy: number): void {
    const platform = this.platforms[index];
    platform?.node.position.set(platform.home.x + dx, platform.home.y + dy, platform.home.z);
  }

  /**
   * Call it once a frame. It sets the clock of the shared `Shading`, and follows its quality.
   * With reduced motion the backdrop stands still and there are no particles.
   */
  animate(clockSeconds: number, reducedMotion: boolean): void {
    const { shading } = this.materials;
    // An hour keeps a shader's floats precise.
    const seconds = reducedMotion ? 0 : clockSeconds % 3600;
    shading.seconds.value = seconds;
    this.motes.visible = !reducedMotion;
    this.lighting.show(shading.quality === "full", seconds);
    for (const { node, home, spin, bob } of this.motions) {
      const turn = seconds * TURN;
      if (spin.lengthSq() > 0) node.rotation.set(spin.x * turn, spin.y * turn, spin.z * turn);
      if (bob > 0) node.position.y = home.y + bob * Math.sin(seconds * 0.9 + home.x);
    }
  }

  private prepare(model: Object3D, { terrain }: StagePlan): void {
    const uncarved = terrain.map(({ points }, piece) => ({
      piece,
      core: false,
      outline: points,
      holes: [],
      broken: [],
    }));
    for (const part of model.children) {
      part.traverse((mesh) => {
        if (!(mesh instanceof Mesh)) return;
        mesh.receiveShadow = !part.name.startsWith("distance");
        mesh.castShadow = mesh.receiveShadow && !(mesh.material instanceof MeshBasicMaterial);
        if (part.name.startsWith("trim")) this.trims.push(new Trim(mesh, uncarved));
      });
    }
  }
}
