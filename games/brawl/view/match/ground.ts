import type { Object3D } from "three";
import type { PropEasing } from "trifulca/props";
import type { LoosePiece, TerrainShape } from "trifulca/terrain";
import { type Actor, Crate, Debris, props, Rules, type Stage, shownOffsetAt } from "../../rules/index.ts";
import type { Library } from "../library.ts";
import type { BrawlScene } from "../roster.ts";
import { Crates } from "../scenery/crates.ts";
import type { Scenery } from "../scenery/scenery.ts";
import { Keyed } from "./keyed.ts";

/** Debris shrinks away over its last ticks, in case it has come to rest in sight. */
const SHRINK_TICKS = 20;
/** A crate whose middle is further behind the play plane than this, or further from a body, hides none of it. */
const HIDING_DEPTH_METRES = 0.9;
const HIDING_REACH_METRES = 1.2;

interface Rock {
  readonly piece: LoosePiece;
  readonly mesh: ReturnType<Scenery["debris"]>;
  readonly easing: PropEasing;
}

const offset = { x: 0, y: 0 };

/** One stage as it stands: its scenery, what is left of its terrain, its platforms, crates and debris. */
export class Ground {
  private readonly crateEasings = new Keyed<PropEasing>();
  private readonly rocks = new Keyed<Rock>(({ mesh }) => mesh.dispose());
  private readonly boxes = Crates.plain();
  /** The middles of the crates that are near enough to the eye to hide a fighter. */
  private readonly frontCrates: { x: number; y: number }[] = [];
  private shown: Scenery | undefined;
  private crates: Object3D | undefined;

  constructor(
    private readonly world: Object3D,
    private readonly library: Library,
  ) {}

  /** `time` is in ticks, and places the platforms. */
  show(stage: Stage, shape: TerrainShape, time: number): void {
    const shown = this.library.scenery(stage) ?? this.library.standIn(stage);
    if (shown !== this.shown) {
      this.shown?.root.removeFromParent();
      this.shown = shown;
      this.world.add(shown.root);
    }
    shown.showTerrain(shape);
    for (const [index, platform] of stage.platforms.entries()) {
      shownOffsetAt(platform, time, offset);
      shown.movePlatform(index, offset.x, offset.y);
    }
  }

  /** Moves the backdrop. */
  animate(seconds: number, reducedMotion: boolean): void {
    this.shown?.animate(seconds, reducedMotion);
  }

  showProps(scene: BrawlScene, stage: Stage, time: number): void {
    this.showCrates(scene, time);
    const scenery = this.shown;
    const { loose } = stage.terrain.of(scene);
    for (const [entity, { piece: index, untilTick }] of scene.query(Debris)) {
      const piece = loose[index];
      if (!scenery || !piece) continue;
      const key = scene.key(entity);
      let rock = this.rocks.get(key);
      if (rock?.piece !== piece) {
        rock = this.rocks.set(key, { piece, mesh: scenery.debris(piece), easing: props.easing() });
        this.world.add(rock.mesh);
      }
      const pose = rock.easing.pose(scene, entity, time);
      rock.mesh.position.copy(pose);
      rock.mesh.quaternion.copy(pose.rotation);
      rock.mesh.scale.setScalar(Math.max(0.01, Math.min(1, (untilTick - time) / SHRINK_TICKS)));
    }
    this.rocks.sweep();
  }

  /** Whether a crate, as last shown, may hide some of a fighter. */
  mayHide({ body, kind }: Actor): boolean {
    const { radius, height } = kind.body;
    return this.frontCrates.some(
      ({ x, y }) =>
        Math.abs(x - body.x) < radius + HIDING_REACH_METRES &&
        Math.abs(y - body.y - height / 2) < height / 2 + HIDING_REACH_METRES,
    );
  }

  clearProps(): void {
    this.rocks.clear();
    this.crateEasings.clear();
    for (const prop of this.shown?.props ?? []) prop.clear();
    this.crates?.removeFromParent();
    this.crates = undefined;
  }

  /** Takes the stage out of the picture. */
  hide(): void {
    this.shown?.root.removeFromParent();
    this.shown = undefined;
  }

  private showCrates(scene: BrawlScene, time: number): void {
    this.frontCrates.length = 0;
    const own = this.shown?.props ?? [];
    for (const prop of own) prop.clear();
    if (!scene.get(scene.root, Rules).crates) return;
    const crates = this.library.crates() ?? this.boxes;
    if (crates.root !== this.crates) {
      this.crates?.removeFromParent();
      this.world.add(crates.root);
    }
    this.crates = crates.root;
    crates.clear();
    for (const [entity, { prop }] of scene.query(Crate)) {
      const key = scene.key(entity);
      const easing = this.crateEasings.get(key) ?? this.crateEasings.set(key, props.easing());
      const pose = easing.pose(scene, entity, time);
      (own[prop - 1] ?? crates).add(pose);
      if (pose.z > -HIDING_DEPTH_METRES) this.frontCrates.push({ x: pose.x, y: pose.y });
    }
    this.crateEasings.sweep();
  }
}
