import { type Color, MathUtils } from "three";
import { type Actor, covers, frameOf, Placed, placeCapsule } from "../../rules/index.ts";
import { chargeOf, heatOf } from "../fighters/look.ts";
import { arrivalBurst, dustBurst, RING } from "./bursts.ts";
import { shedMote } from "./elements.ts";
import type { Particles, Style } from "./particles.ts";
import { DUST, GOLD, seatTint, WHITE } from "./tints.ts";

const { randFloat, randFloatSpread, lerp } = MathUtils;
const UP = Math.PI / 2;

const SMOKE: Style = { shape: "puff", seconds: 0.75, from: 0.5, to: 1, opacity: 0.75, spin: 1, z: -0.5 };
const STREAK: Style = { shape: "spark", seconds: 0.3, from: 1, to: 0.8, slim: [0.2, 0], shine: 0.7, z: -0.4 };
const STEP: Style = { shape: "puff", seconds: 0.32, from: 0.5, to: 1, opacity: 0.65, drag: 4, z: -0.2 };
const STEAM: Style = {
  shape: "puff",
  seconds: 0.7,
  from: 0.3,
  to: 1,
  opacity: 0.4,
  lift: 1.5,
  spin: 1,
  z: -0.4,
};
const AIR_RING: Style = { shape: "ring", seconds: 0.32, from: 0.4, to: 1, slim: [0.3, 0.3], z: 0 };
const TWINKLE: Style = { shape: "twinkle", seconds: 0.3, from: 1, to: 0.3, spin: 3, shine: 1 };
const GATHER: Style = { shape: "spark", seconds: 0.2, from: 1, to: 0.5, slim: [0.12, 0.12], shine: 1 };

/** Metres a second of launch from which a fighter trails smoke. */
const SMOKING_SPEED = 10;
const TRAIL_SPACING_METRES = 0.3;
/** A longer step between two frames is a correction or a stall, and leaves no trail. */
const LONGEST_STEP_METRES = 6;
/** A state that a rollback reveals later than this has missed its puff. */
const FRESH_TICKS = 12;

const placed = new Placed();

/** The dust, smoke and sparkle that one fighter leaves. It compares each frame's state with the last. */
export class Wake {
  private readonly tint: Color;
  private state: string;
  private grounded: boolean;
  private facing: number;
  private time: number;
  /** Where the trail has got to. */
  private x: number;
  private y: number;

  constructor(
    private readonly particles: Particles,
    { body, state, score, facing, tick }: Actor,
  ) {
    this.tint = seatTint(score.side);
    this.state = state.name;
    this.grounded = body.grounded;
    this.facing = facing;
    this.time = tick;
    this.x = body.x;
    this.y = body.y;
  }

  follow(actor: Actor, time: number): void {
    const { body, state, facing } = actor;
    if (!actor.is("out")) {
      const isNew = state.name !== this.state || (actor.is("dash") && facing !== this.facing);
      if (isNew && actor.ticks < FRESH_TICKS) this.begin(actor);
      if (body.grounded && !this.grounded) this.dustBothWays(actor, 0.5 + actor.kind.weight / 220);
      if (!actor.isFrozen) this.continue(actor, time);
    }
    this.trail(actor);
    this.state = state.name;
    this.grounded = body.grounded;
    this.facing = facing;
    this.time = time;
  }

  /** Particles outlive whoever left them. */
  dispose(): void {}

  private begin(actor: Actor): void {
    const { particles } = this;
    const { body, kind, facing, score } = actor;
    const { x, y } = body;
    const { height, radius } = kind.body;
    if (this.state === "out") arrivalBurst(particles, score.side, x, y + height / 2);
    else if (actor.is("dash") || actor.is("rollForward"))
      dustBurst(particles, x, y, UP + facing * 1.35, 0.85);
    else if (actor.is("rollBack")) dustBurst(particles, x, y, UP - facing * 1.35, 0.7);
    else if (actor.is("doubleJump")) particles.emit(AIR_RING, WHITE, x, y, 1.9);
    else if (actor.is("jump") && this.grounded) this.dustBothWays(actor, 0.7, this.y);
    else if (actor.is("knockdown")) this.dustBothWays(actor, 1.4);
    else if (actor.is("airDodge") || actor.is("spotDodge"))
      particles.emit(RING, WHITE, x, y + height / 2, height);
    else if (actor.is("ledgeHang")) particles.emit(TWINKLE, WHITE, x + facing * radius, y + height, 0.9);
    else if (actor.is("held")) particles.emit(RING, GOLD, x, y + height / 2, 1.6);
    else if (actor.is("tech")) {
      particles.emit(AIR_RING, this.tint, x, y + 0.1, 3);
      particles.emit(TWINKLE, WHITE, x, y + 0.3, 1.8);
      this.dustBothWays(actor, 1.2);
    }
  }

  private continue(actor: Actor, time: number): void {
    const { particles } = this;
    const { body, kind, state, ticks } = actor;
    const { height, radius } = kind.body;
    const slides =
      actor.is("skid") ||
      (body.grounded && (state.move ? Math.abs(body.vx) > 5 : Math.abs(body.launchX) > 2));
    if (slides ? this.passed(time, 2) : actor.is("run") && this.passed(time, 10)) {
      particles.emit(STEP, DUST, body.x, body.y + 0.1, randFloat(0.35, 0.55), randFloat(1, 2.1), 1.5);
    }
    const heat = heatOf(actor);
    if (heat > 0.15 && this.passed(time, heat > 0.7 ? 5 : 10)) {
      const x = body.x + randFloatSpread(radius * 2);
      particles.emit(
        STEAM,
        WHITE,
        x,
        body.y + height * randFloat(0.6, 0.9),
        0.65,
        UP + randFloatSpread(1),
        1,
      );
    }
    if (!this.passed(time, 1)) return;
    if (chargeOf(actor) !== undefined && this.passed(time, 2)) {
      const from = randFloat(0, 2 * Math.PI);
      const [x, y] = [body.x + Math.cos(from) * height, body.y + height / 2 + Math.sin(from) * height];
      particles.emit(GATHER, GOLD, x, y, 0.55, from + Math.PI, height * 3.5);
    }
    for (const hitbox of state.move?.hitboxes ?? []) {
      if (hitbox.element === "plain" || !covers(hitbox, ticks)) continue;
      const { x2, y2 } = placeCapsule(actor, frameOf(actor), hitbox, placed);
      shedMote(particles, hitbox.element, x2, y2, hitbox.radius);
    }
  }

  /** Spaced by distance, so that it is as dense at any frame rate. */
  private trail({ body, kind, isStunned }: Actor): void {
    const { particles } = this;
    const speed = Math.hypot(body.launchX, body.launchY);
    let gap = Math.hypot(body.x - this.x, body.y - this.y);
    if (!isStunned || speed < SMOKING_SPEED || gap > LONGEST_STEP_METRES) {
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
      particles.emit(SMOKE, WHITE, x, y, randFloat(0.5, 1) * Math.min(1.3, speed / 18), randFloatSpread(2));
      particles.emit(STREAK, this.tint, x, y, Math.min(1.8, speed / 12), heading);
    }
  }

  private dustBothWays({ body }: Actor, strength: number, y = body.y): void {
    dustBurst(this.particles, body.x, y, 0.1, strength);
    dustBurst(this.particles, body.x, y, Math.PI - 0.1, strength);
  }

  /** Whether a multiple of `ticks` has gone by since the last frame. */
  private passed(time: number, ticks: number): boolean {
    return Math.floor(time / ticks) > Math.floor(this.time / ticks);
  }
}
