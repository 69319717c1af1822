import { Group, type Material, type Object3D, PropertyBinding } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { TICKS_PER_SECOND } from "trifulca";
import { Score, Thing, type ThingKind, type ThingState, thingKindOf } from "../../rules/index.ts";
import type { Effects } from "../effects/effects.ts";
import { seatTint, WHITE } from "../effects/tints.ts";
import { Animator } from "../fighters/animator.ts";
import type { Art, Library } from "../library.ts";
import { Costume } from "../materials/costume.ts";
import type { BrawlScene } from "../roster.ts";
import { Keyed } from "./keyed.ts";

/** A thing shrinks away over the last ticks of its life. */
const SHRINK_TICKS = 4;

/** One thing's copy of its node. It has none if the node is missing, or its file has yet to come. */
class ThingFigure {
  readonly root = new Group();
  readonly costume = new Costume();
  private readonly animator: Animator | undefined;
  private readonly materials: Material[] = [];

  constructor(
    readonly kind: ThingKind,
    readonly art: Art | undefined,
  ) {
    const node = art?.model.scene.getObjectByName(PropertyBinding.sanitizeNodeName(kind.name));
    if (!art || !node) return;
    this.root.add(clone(node));
    this.materials = art.materials.dress(this.root, this.costume);
    this.animator = new Animator(this.root, art.model.animations);
  }

  get isModelled(): boolean {
    return this.animator !== undefined;
  }

  show({ x, y, vx, vy, facingLeft, animation, sinceTick, untilTick }: ThingState, time: number): void {
    const { root, kind } = this;
    const seconds = Math.max(0, time - sinceTick) / TICKS_PER_SECOND;
    const facing = facingLeft ? -1 : 1;
    const size = Math.max(0.01, Math.min(1, (untilTick - time) / SHRINK_TICKS));
    // Only what is round and flies forward leans into its way: a pillar that rises stays upright.
    const lean = kind.height === undefined && vx * facing > 0 ? Math.atan2(vy, vx * facing) : 0;
    root.position.set(x, y, 0);
    root.rotation.z =
      facing * (kind.spin === undefined ? lean : (-2 * Math.PI * kind.spin * time) / TICKS_PER_SECOND);
    root.scale.set(facing * size, size, size);
    this.animator?.play(`${kind.name}.${kind.animations[animation]}`, seconds);
  }

  dispose(): void {
    this.root.removeFromParent();
    for (const material of this.materials) material.dispose();
  }
}

/** The projectiles and hazards of a match. */
export class Things {
  private readonly figures = new Keyed<ThingFigure>((figure) => figure.dispose());

  constructor(
    private readonly world: Object3D,
    private readonly library: Library,
    private readonly effects: Effects,
  ) {}

  show(scene: BrawlScene, time: number): void {
    for (const [entity, thing] of scene.query(Thing)) {
      const kind = thingKindOf(scene, thing);
      const art = this.library.things(kind.kit);
      const key = scene.key(entity);
      let figure = this.figures.get(key);
      if (figure?.kind !== kind || figure.art !== art) {
        figure = this.figures.set(key, new ThingFigure(kind, art));
        this.world.add(figure.root);
      }
      const owner = scene.owner(entity);
      const score = owner && scene.find(owner.entity, Score);
      figure.costume.team.copy(score ? seatTint(score.side) : WHITE);
      figure.show(thing, time);
      this.effects.adorn(thing, kind, figure.isModelled);
    }
    this.figures.sweep();
  }

  clear(): void {
    this.figures.clear();
  }
}
