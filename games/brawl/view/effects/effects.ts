import { MathUtils, type Object3D } from "three";
import type { Settings } from "trifulca/client";
import {
  Bounce,
  Crumble,
  Cue,
  Hit,
  Knock,
  Knockout,
  stageOf,
  type ThingKind,
  type ThingState,
} from "../../rules/index.ts";
import type { Box } from "../camera/framing.ts";
import type { Lens } from "../camera/lens.ts";
import { shownNear } from "../camera/picture.ts";
import { layoutOf } from "../cast.ts";
import { isDoomed, isLastStand } from "../match/finisher.ts";
import { type BrawlScene, type Entrant, Roster } from "../roster.ts";
import { seatColour } from "../seat-colours.ts";
import { blowBurst, doomBurst } from "./blows.ts";
import { bounceBurst, crumbleBurst, cueBurst, dropConfetti, knockBurst, knockoutBurst } from "./bursts.ts";
import { ELEMENT_LOOKS, shedMote } from "./elements.ts";
import { Lamps } from "./lamps.ts";
import { drawMarks } from "./marks.ts";
import { Particles, type Style } from "./particles.ts";
import { Sprites } from "./sprites.ts";
import { Strips } from "./strips.ts";
import { drawSwings } from "./swings.ts";
import { seatTint } from "./tints.ts";
import { Wake } from "./wake.ts";

const CONFETTI_PER_SECOND = 34;
const AURA: Style = { shape: "glow", seconds: 1, from: 1, to: 1, shine: 1, z: -0.5 };
const CORE: Style = { shape: "disc", seconds: 1, from: 1, to: 1, shine: 0.6, z: 0 };

/** Turns what happens in a match into sprites, trails, light and camera shake. */
export class Effects {
  private readonly sprites = new Sprites();
  private readonly strips = new Strips();
  private readonly particles = new Particles();
  private readonly lamps: Lamps;
  private readonly wakes = new Roster(({ actor }) => new Wake(this.particles, actor));
  private confettiDue = 0;
  /** The match's clock, and how many of its ticks began since the frame before. */
  private time = 0;
  private newTicks = 0;

  /** `flash` lights up the edges of the screen in a CSS colour. */
  constructor(
    world: Object3D,
    private readonly lens: Lens,
    private readonly flash: (colour: string) => void,
  ) {
    this.lamps = new Lamps(world);
    world.add(this.sprites.mesh, this.strips.mesh);
  }

  clear(): void {
    this.particles.clear();
    this.wakes.keepOnly([]);
  }

  /** `time` is of the match's clock, and `calm` is reduced motion. */
  follow(scene: BrawlScene, entrants: readonly Entrant[], time: number, calm: boolean): void {
    const { particles } = this;
    this.newTicks = MathUtils.clamp(Math.floor(time) - Math.floor(this.time), 0, 3);
    this.time = time;
    this.wakes.keepOnly(entrants);
    for (const entrant of entrants) {
      const tint = seatTint(entrant.side);
      this.wakes.of(entrant).follow(entrant.actor, time);
      drawSwings(this.strips, particles, entrant.actor, tint, time);
      drawMarks(particles, entrant.actor, tint, time, calm);
    }
    this.followBlows(scene, entrants, calm);
    this.followStage(scene);
    this.followKnockouts(scene, entrants);
  }

  /** Gives a thing its element's trail and light, and a body of light if it has no model. */
  adorn({ x, y, vx, vy, animation }: ThingState, kind: ThingKind, isModelled: boolean): void {
    const { particles } = this;
    const { element, radius, height = 2 * radius } = kind;
    const { deep, bright, glows } = ELEMENT_LOOKS[element];
    const [foot, span] = [y - height / 2 + radius, height - 2 * radius];
    const warns = kind.animations[animation] === "warn";
    if (glows) {
      particles.stamp(AURA, deep, x, warns ? foot - radius : y, radius * 6, 0, 0.5);
      this.lamps.shine(x, warns ? foot : y, bright, warns ? 4 : 3 + height * 5);
    }
    if (warns) return;
    for (let along = 0; !isModelled && along <= span; along += radius / 2) {
      particles.stamp(CORE, deep, x, foot + along, radius * 2, 0, 0.7);
    }
    if (isModelled && !glows && Math.abs(vx) + Math.abs(vy) < 1) return;
    for (let count = this.newTicks * (0.6 + span * 0.5) - Math.random(); count > 0; count--) {
      shedMote(particles, element, x, foot + Math.random() * span, radius);
    }
  }

  /** Rains confetti into `shown` for this frame. */
  celebrate(shown: Readonly<Box>, deltaSeconds: number): void {
    for (this.confettiDue += CONFETTI_PER_SECOND * deltaSeconds; this.confettiDue >= 1; this.confettiDue--) {
      dropConfetti(this.particles, shown);
    }
  }

  /** Call it once a frame, last. */
  draw(deltaSeconds: number, { quality }: Settings): void {
    this.particles.draw(this.sprites, deltaSeconds);
    this.sprites.flush();
    this.strips.flush();
    this.lamps.draw(deltaSeconds, quality === "full");
  }

  private followBlows(scene: BrawlScene, entrants: readonly Entrant[], calm: boolean): void {
    const { particles, lens } = this;
    for (const hit of scene.effects(Hit)) {
      const { x, y, seat, outcome, knockback, damage, element } = hit;
      const victim = entrants.find((entrant) => entrant.seat === seat);
      if (outcome === "landed" && victim && isDoomed(scene, victim.actor)) {
        doomBurst(particles, hit);
        if (isLastStand(scene, victim.actor)) {
          lens.punchIn(x, y);
          this.flash("#ff1f3d");
        }
      }
      blowBurst(particles, hit, seatTint(victim?.side ?? seat));
      lens.shake(outcome === "landed" ? knockback / 170 : outcome === "shieldBreak" ? 0.9 : damage / 50);
      if (!calm) this.lamps.flash(x, y, ELEMENT_LOOKS[element].bright, 2 + Math.min(20, damage) * 0.3);
    }
  }

  private followStage(scene: BrawlScene): void {
    const { particles, lens } = this;
    for (const bounce of scene.effects(Bounce)) {
      bounceBurst(particles, bounce);
      lens.shake(Math.min(0.6, bounce.speed / 40));
    }
    for (const crumble of scene.effects(Crumble)) {
      crumbleBurst(particles, crumble);
      lens.shake(0.4 + crumble.radius * 0.25);
    }
    for (const knock of scene.effects(Knock)) knockBurst(particles, knock);
    for (const cue of scene.effects(Cue)) {
      cueBurst(particles, cue);
      lens.shake((cue.size - 1.5) * 0.3);
    }
  }

  private followKnockouts(scene: BrawlScene, entrants: readonly Entrant[]): void {
    const { lens } = this;
    for (const { seat, x, y } of scene.effects(Knockout)) {
      // Blast lines lie outside the picture, so the blast is brought to its edge.
      const shown = shownNear(lens.picture, x, y);
      const { left, right, y: floorY } = layoutOf(stageOf(scene)).mainFloor;
      const size = Math.min(shown.right - shown.left, shown.top - shown.bottom);
      const edgeX = MathUtils.clamp(x, shown.left, shown.right);
      const edgeY = MathUtils.clamp(y, shown.bottom, shown.top);
      const inward = Math.atan2(floorY + 2 - edgeY, (left + right) / 2 - edgeX);
      const side = entrants.find((entrant) => entrant.seat === seat)?.side ?? seat;
      knockoutBurst(this.particles, side, edgeX, edgeY, inward, size * 1.15);
      lens.shake(1);
      this.flash(seatColour(side));
    }
  }
}
