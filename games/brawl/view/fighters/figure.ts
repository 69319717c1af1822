import { type Color, Group, type Material, MathUtils, Mesh, SkinnedMesh, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { State } from "../../rules/index.ts";
import type { Art } from "../library.ts";
import { Costume } from "../materials/costume.ts";
import type { Shading } from "../materials/shading.ts";
import { Animator } from "./animator.ts";
import { Cutaway } from "./cutaway.ts";
import { type Look, placeWeight, poseWeight } from "./look.ts";
import { Outline } from "./outline.ts";

const TURN_RATE = 32;

/** One fighter's own copy of a model, in its side's colour. Add `root` to a scene. */
export class Figure {
  readonly root = new Group();
  readonly costume = new Costume();
  private readonly animator: Animator;
  private readonly materials: Material[];
  private readonly outline: Outline;
  private readonly cutaway: Cutaway;
  private readonly shading: Shading;
  /** Where it was drawn when its state last changed. */
  private readonly from = new Vector3();
  private state: State | undefined;
  private ticks = 0;

  constructor({ model, materials }: Art, tint: Color) {
    const { root } = this;
    root.add(clone(model.scene));
    root.visible = false;
    root.traverse((node) => {
      // The bounds are those of the rest pose.
      node.frustumCulled = false;
      node.castShadow = node instanceof Mesh;
    });
    this.animator = new Animator(root, model.animations);
    this.costume.team.copy(tint);
    this.materials = materials.dress(root, this.costume);
    this.outline = new Outline(root, tint);
    this.cutaway = new Cutaway(root);
    this.shading = materials.shading;
  }

  /** No look hides the figure. `amongCrates` draws it once more, so that it shows through them. */
  show(look: Look | undefined, deltaSeconds: number, amongCrates = false): void {
    const { root, animator, costume } = this;
    const appears = !root.visible;
    root.visible = look !== undefined;
    if (!look) return;
    const { state, ticks, progress, yaw, tint } = look;
    if (appears) {
      root.position.copy(look);
      animator.pose(state.clip, progress);
    }
    if (appears || state !== this.state || ticks < this.ticks - 1) {
      animator.hold();
      this.from.copy(root.position);
    }
    this.state = state;
    this.ticks = ticks;
    animator.pose(state.clip, progress, poseWeight(look));
    root.position.lerpVectors(this.from, look, placeWeight(look));
    // An attack turns at once, so that it points where it hits.
    root.rotation.y =
      state.move || appears ? yaw : MathUtils.damp(root.rotation.y, yaw, TURN_RATE, deltaSeconds);
    // Mirrored, a pose reads the same from either side.
    root.scale.x = root.rotation.y < -0.01 ? -1 : 1;
    costume.flash.copy(tint.colour);
    costume.flashAmount.value = tint.amount;
    this.outline.material.visible = this.shading.quality === "full";
    this.cutaway.material.visible = amongCrates;
  }

  /** Geometry belongs to the model, and stays. */
  dispose(): void {
    this.root.removeFromParent();
    this.outline.material.dispose();
    this.cutaway.material.dispose();
    for (const material of this.materials) material.dispose();
    this.root.traverse((node) => {
      if (node instanceof SkinnedMesh) node.skeleton.dispose();
    });
  }
}
