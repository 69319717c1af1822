import { DirectionalLight, Fog, HemisphereLight, type Object3D, Scene } from "three";
import type { Stage } from "../../rules/index.ts";
import type { View } from "../camera/picture.ts";
import { type Models, meshesOf } from "../models.ts";
import type { Quality } from "../quality.ts";

/** A stage's node of this name is too far off to cast or catch a shadow. */
const BACKDROP_NODE = "distance";
/** Metres behind the play plane at which the haze begins, and at which it would hide everything. */
const HAZE_FROM = 0.8;
const HAZE_TO = 95;
const SHADOW_MAP_PIXELS = 2048;
/** How far the shadow map reaches past the ends of the main floor, in metres. */
const SHADOW_MARGIN = 4;

/** The sky, the light and one stage. Everything else that is drawn is added to `world`. */
export class Setting {
  readonly world = new Scene();
  private readonly haze = new Fog(0xbcd6f6);
  private readonly sun = new DirectionalLight(0xfff0d8, 2.2);
  private readonly models: Models;
  private shown: Object3D | undefined;

  constructor(models: Models, quality: Quality) {
    const { sun, world } = this;
    this.models = models;
    world.background = this.haze.color;
    world.fog = this.haze;
    world.add(new HemisphereLight(0xdfeeff, 0x8a7c90, 1.6), sun, sun.target);
    sun.castShadow = quality === "full";
    sun.shadow.mapSize.setScalar(SHADOW_MAP_PIXELS);
    sun.shadow.radius = 2.5;
    sun.shadow.normalBias = 0.04;
    sun.shadow.bias = -0.0004;
  }

  show(stage: Stage): void {
    const model = this.models(stage).scene;
    if (model === this.shown) return;
    this.shown?.removeFromParent();
    this.shown = model;
    this.world.add(model);
    for (const part of model.children) {
      for (const mesh of meshesOf(part)) {
        mesh.castShadow = part.name !== BACKDROP_NODE;
        mesh.receiveShadow = mesh.castShadow;
      }
    }
    this.aimSun(stage);
  }

  /** Keeps the haze behind the fight, however far back the camera is. */
  follow({ camera }: View): void {
    this.haze.near = camera.position.z + HAZE_FROM;
    this.haze.far = camera.position.z + HAZE_TO;
  }

  private aimSun({ mainFloor: { left, right, y } }: Stage): void {
    const { sun } = this;
    const reach = (right - left) / 2 + SHADOW_MARGIN;
    sun.target.position.set((left + right) / 2, y + 1, 0);
    sun.position
      .set(-5, 9, 8)
      .setLength(2 * reach)
      .add(sun.target.position);
    const { camera } = sun.shadow;
    camera.left = -reach;
    camera.right = reach;
    camera.bottom = -reach;
    camera.top = reach;
    camera.far = 4 * reach;
    camera.updateProjectionMatrix();
  }
}
