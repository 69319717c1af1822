import { type Color, type Object3D, PointLight } from "three";

const LAMPS = 3;
const REACH_METRES = 6;
/** In front of the play plane, so that it lights faces. */
const Z = 1.4;
/** Something that rolls along the floor would otherwise burn a white spot into it. */
const RAISE_METRES = 0.5;
const FLASH_FADE_PER_SECOND = 9;

/**
 * The few point lights of full quality: one for the last blow, and the rest for things. Their number never changes,
 * since every shader would be compiled again.
 */
export class Lamps {
  private readonly flashLight = new PointLight(0xffffff, 0, REACH_METRES);
  private readonly steady = Array.from(
    { length: LAMPS - 1 },
    () => new PointLight(0xffffff, 0, REACH_METRES),
  );
  private used = 0;

  constructor(world: Object3D) {
    world.add(this.flashLight, ...this.steady);
  }

  /** Lights a place for a moment. */
  flash(x: number, y: number, colour: Color, strength: number): void {
    if (strength > this.flashLight.intensity) aim(this.flashLight, x, y, colour, strength);
  }

  /** Lights a place for this frame, if a lamp is left. */
  shine(x: number, y: number, colour: Color, strength: number): void {
    const light = this.steady[this.used++];
    if (light) aim(light, x, y, colour, strength);
  }

  /** Ends a frame. */
  draw(deltaSeconds: number, on: boolean): void {
    this.flashLight.visible = on;
    this.flashLight.intensity *= Math.exp(-FLASH_FADE_PER_SECOND * deltaSeconds);
    for (const [index, light] of this.steady.entries()) {
      light.visible = on;
      if (index >= this.used) light.intensity = 0;
    }
    this.used = 0;
  }
}

function aim(light: PointLight, x: number, y: number, colour: Color, strength: number): void {
  light.position.set(x, y + RAISE_METRES, Z);
  light.color.copy(colour);
  light.intensity = strength;
}
