import { Box3, DirectionalLight, Group, HemisphereLight, Matrix4, PointLight, Vector3 } from "three";
import type { StageLook } from "./look-file.ts";

const SHADOW_MAP_PIXELS = 2048;

/** A stage's lights. Basic quality keeps only the two that cost next to nothing: the sky's and the sun's. */
export class Lighting {
  readonly root = new Group();
  private readonly sun: DirectionalLight;
  private readonly lamps: { light: PointLight; strength: number; flicker: number }[];

  /** Shadows fall within `shadowed`. */
  constructor({ ambient, sun, lights }: StageLook, shadowed: Box3) {
    this.sun = new DirectionalLight(sun.colour, sun.strength);
    this.lamps = lights.map(({ at, colour, strength, reach, flicker }) => {
      const light = new PointLight(colour, strength, reach);
      light.position.set(...at);
      return { light, strength, flicker };
    });
    const sky = new HemisphereLight(ambient.sky, ambient.ground, ambient.strength);
    this.root.add(sky, this.sun, this.sun.target, ...this.lamps.map(({ light }) => light));
    this.aimSun(new Vector3(...sun.from), shadowed);
  }

  show(full: boolean, seconds: number): void {
    this.sun.castShadow = full;
    let phase = seconds * 7;
    for (const { light, strength, flicker } of this.lamps) {
      phase += 2.1;
      light.visible = full;
      light.intensity = strength * (1 + flicker * 0.5 * (Math.sin(phase) + Math.sin(phase * 0.37)));
    }
  }

  private aimSun(from: Vector3, shadowed: Box3): void {
    const { position, target, shadow } = this.sun;
    shadowed.getCenter(target.position);
    position.copy(from).setLength(shadowed.getSize(new Vector3()).length()).add(target.position);
    const fromSun = new Matrix4()
      .lookAt(position, target.position, this.sun.up)
      .setPosition(position)
      .invert();
    const { min, max } = new Box3().copy(shadowed).applyMatrix4(fromSun);
    Object.assign(shadow.camera, {
      left: min.x,
      right: max.x,
      bottom: min.y,
      top: max.y,
      near: 0,
      far: -min.z,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.mapSize.setScalar(SHADOW_MAP_PIXELS);
    shadow.radius = 3;
    shadow.bias = -0.0015;
    shadow.normalBias = 0.03;
  }
}
