import { MathUtils, type Object3D } from "three";
import { Bounce, Hit, Knockout, stageOf } from "../../rules/index.ts";
import type { Lens } from "../camera/lens.ts";
import { shownNear } from "../camera/picture.ts";
import { type BrawlScene, type Entrant, Roster } from "../roster.ts";
import { bounceBurst, dropConfetti, hitBurst, knockoutBurst } from "./bursts.ts";
import { Particles } from "./particles.ts";
import { Sprites } from "./sprites.ts";
import { drawSwing } from "./swing.ts";
import { Wake } from "./wake.ts";

const CONFETTI_PER_SECOND = 34;

/** Turns what happens in a match into sprites and camera shake. */
export class Effects {
  private readonly sprites = new Sprites();
  private readonly particles = new Particles();
  private readonly wakes = new Roster((entrant) => new Wake(this.particles, entrant));
  private readonly lens: Lens;
  private confettiDue = 0;

  constructor(world: Object3D, lens: Lens) {
    this.lens = lens;
    world.add(this.sprites.mesh);
  }

  clear(): void {
    this.particles.clear();
    this.wakes.keepOnly([]);
  }

  follow(scene: BrawlScene, entrants: readonly Entrant[]): void {
    const { particles, lens } = this;
    this.wakes.keepOnly(entrants);
    for (const entrant of entrants) {
      this.wakes.of(entrant).follow(entrant, scene.time);
      drawSwing(this.sprites, entrant, scene.time);
    }
    for (const hit of scene.effects(Hit)) {
      hitBurst(particles, hit);
      lens.shake(hit.knockback / 170);
    }
    for (const bounce of scene.effects(Bounce)) {
      bounceBurst(particles, bounce);
      lens.shake(Math.min(0.6, bounce.speed / 40));
    }
    for (const { seat, x, y } of scene.effects(Knockout)) {
      // Blast lines lie outside the picture, so the blast is brought to its edge.
      const shown = shownNear(lens.picture, x, y);
      const { left, right, y: floorY } = stageOf(scene).mainFloor;
      const size = Math.min(shown.right - shown.left, shown.top - shown.bottom);
      const edgeX = MathUtils.clamp(x, shown.left, shown.right);
      const edgeY = MathUtils.clamp(y, shown.bottom, shown.top);
      const inward = Math.atan2(floorY + 2 - edgeY, (left + right) / 2 - edgeX);
      knockoutBurst(particles, seat, edgeX, edgeY, inward, size * 0.95);
      lens.shake(1);
      lens.punchIn(edgeX, edgeY);
    }
  }

  /** Rains confetti from above (x, y) for this frame. */
  celebrate(x: number, y: number, deltaSeconds: number): void {
    for (this.confettiDue += CONFETTI_PER_SECOND * deltaSeconds; this.confettiDue >= 1; this.confettiDue--) {
      dropConfetti(this.particles, x, y);
    }
  }

  /** Call it once a frame, last. */
  draw(deltaSeconds: number): void {
    this.particles.draw(this.sprites, deltaSeconds);
    this.sprites.flush();
  }
}
