import { MathUtils } from "three";
import { type Action, clipTicks, isFrozen, isInvulnerable, isStun } from "../../rules/index.ts";
import type { Entrant } from "../roster.ts";
import { arrivalBurst, dustBurst } from "./bursts.ts";
import type { Particles, Style } from "./particles.ts";
import { DUST, FIRE, GOLD, seatTint, WHITE } from "./tints.ts";

const { randFloat, randFloatSpread, lerp } = MathUtils;

const SMOKE: Style = { shape: "puff", seconds: 0.7, from: 0.55, to: 1, opacity: 0.85, spin: 1, z: -0.5 };
const STREAK: Style = { shape: "spark", seconds: 0.3, from: 1, to: 0.8, slim: [0.22, 0], z: -0.4 };
const FLAME: Style = { shape: "puff", seconds: 0.3, from: 1, to: 0.25, spin: 4, z: -0.3 };
const STEP: Style = { shape: "puff", seconds: 0.32, from: 0.5, to: 1, opacity: 0.7, drag: 4, z: -0.2 };
const AIR_RING: Style = { shape: "ring", seconds: 0.32, from: 0.4, to: 1, slim: [0.3, 0.3], z: 0 };
const TWINKLE: Style = { shape: "star", seconds: 0.4, from: 1, to: 0.3, spin: 3 };

/** Metres a second of launch from which a fighter trails smoke. */
const SMOKING_SPEED = 9;
const TRAIL_SPACING_METRES = 0.3;
/** A longer step between two frames is a correction or a stall, and leaves no trail. */
const LONGEST_STEP_METRES = 6;
/** An action that a rollback reveals later than this has missed its puff. */
const FRESH_TICKS = 12;

/** The dust, smoke and sparkle that one fighter leaves. It compares each frame's state with the last. */
export class Wake {
  private readonly particles: Particles;
  private action: Action;
  private grounded: boolean;
  private time = 0;
  /** Where the trail has got to. */
  private x: number;
  private y: number;

  constructor(particles: Particles, { body, fighter }: Entrant) {
    this.particles = particles;
    this.action = fighter.action;
    this.grounded = body.grounded;
    this.x = body.x;
    this.y = body.y;
  }

  follow(entrant: Entrant, time: number): void {
    const { body, fighter } = entrant;
    if (fighter.action !== "out") {
      if (fighter.action !== this.action && clipTicks(fighter, time) < FRESH_TICKS) this.begin(entrant);
      if (body.grounded && !this.grounded) this.dustBothWays(entrant, 1);
      if (!isFrozen(fighter, time)) this.continue(entrant, time);
    }
    this.trail(entrant);
    this.action = fighter.action;
    this.grounded = body.grounded;
    this.time = time;
  }

  /** Particles outlive whoever left them. */
  dispose(): void {}

  private begin(entrant: Entrant): void {
    const { particles } = this;
    const { body, fighter, kind, seat } = entrant;
    if (this.action === "out") arrivalBurst(particles, seat, body.x, body.y + kind.body.height / 2);
    else if (fighter.action === "run")
      dustBurst(particles, body.x, body.y, fighter.facingLeft ? 0.2 : 2.9, 0.8);
    else if (fighter.action === "doubleJump") particles.emit(AIR_RING, WHITE, body.x, body.y, 1.9);
    else if (fighter.action === "jump" && this.grounded) this.dustBothWays(entrant, 0.75, this.y);
  }

  private continue({ body, fighter, kind }: Entrant, time: number): void {
    const { particles } = this;
    const { action } = fighter;
    const slides = action === "skid" || (body.grounded && Math.abs(body.launchX) > 2);
    if (slides ? this.passed(time, 2) : action === "run" && this.passed(time, 12)) {
      particles.emit(STEP, DUST, body.x, body.y + 0.1, randFloat(0.35, 0.55), randFloat(1, 2.1), 1.5);
    }
    if (isInvulnerable(fighter, time) && this.passed(time, 4)) {
      const y = body.y + randFloat(0, kind.body.height);
      particles.emit(TWINKLE, GOLD, body.x + randFloatSpread(1.2), y, 0.35, Math.PI / 2, 1);
    }
  }

  /** Spaced by distance, so that it is as dense at any frame rate. */
  private trail({ body, fighter, kind, seat }: Entrant): void {
    const { particles } = this;
    const speed = Math.hypot(body.launchX, body.launchY);
    const smokes = isStun(fighter.action) && speed > SMOKING_SPEED;
    const burns = fighter.action === "recovery" && body.vy > 4;
    let gap = Math.hypot(body.x - this.x, body.y - this.y);
    if (!(smokes || burns) || gap > LONGEST_STEP_METRES) {
      this.x = body.x;
      this.y = body.y;
      return;
    }
    const heading = Math.atan2(body.y - this.y, body.x - this.x);
    for (; gap >= TRAIL_SPACING_METRES; gap -= TRAIL_SPACING_METRES) {
      this.x = lerp(this.x, body.x, TRAIL_SPACING_METRES / gap);
      this.y = lerp(this.y, body.y, TRAIL_SPACING_METRES / gap);
      const x = this.x + randFloatSpread(0.3);
      const y = this.y + kind.body.height * 0.4 + randFloatSpread(0.3);
      if (burns) {
        particles.emit(FLAME, Math.random() < 0.5 ? FIRE : GOLD, x, y, randFloat(0.7, 1.1), randFloat(0, 6));
      } else {
        particles.emit(SMOKE, WHITE, x, y, randFloat(0.6, 1) * Math.min(1.4, speed / 16), randFloatSpread(2));
        particles.emit(STREAK, seatTint(seat), x, y, Math.min(1.8, speed / 12), heading);
      }
    }
  }

  private dustBothWays({ body }: Entrant, strength: number, y = body.y): void {
    dustBurst(this.particles, body.x, y, 0.1, strength);
    dustBurst(this.particles, body.x, y, Math.PI - 0.1, strength);
  }

  /** Whether a multiple of `ticks` has gone by since the last frame. */
  private passed(time: number, ticks: number): boolean {
    return Math.floor(time / ticks) > Math.floor(this.time / ticks);
  }
}
