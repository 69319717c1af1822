import type { Sound } from "trifulca/client";
import type { Actor, Hitbox, State } from "../../rules/index.ts";
import { type Ear, Moments } from "./ear.ts";
import { CHARGE, ENTRANCES, LANDING, STEP, SWINGS } from "./motions.ts";

const ENTRANCE_OF: Readonly<Record<string, Sound | undefined>> = ENTRANCES;
/** Puts a fighter's own sounds just over the music, and under the lightest blow. */
const LEVEL = 1.3;
/** A swing swells for about this long, so it starts ahead of its hitbox. */
const SWING_LEAD_TICKS = 2;
/** Of `power`, between one pulse of a charge and the next. */
const CHARGE_STEP = 0.055;
/** Metres a second. A slower landing is only a step down. */
const SOFTEST_LANDING = 1.5;

/** Whether a hitbox is a stroke of its own, and not another part or a later stage of one. */
function isStroke(hitbox: Hitbox, all: readonly Hitbox[]): boolean {
  const { fromTick, again } = hitbox;
  return again || !all.some((other) => other.fromTick < fromTick && other.toTick >= fromTick - 1);
}

/**
 * Sounds what one fighter does, by comparing it from frame to frame. Its state is all that it reads, so a
 * rollback can show a deed twice; `Moments` lets it be heard once.
 */
export class FighterListener {
  private readonly ear: Ear;
  private readonly moments = new Moments();
  private state: State | undefined;
  /** How far into that state it has been heard. */
  private heardTicks = -1;
  private pulse = 0;
  /** How fast it was last seen to fall. */
  private fallSpeed = 0;

  constructor(ear: Ear) {
    this.ear = ear;
  }

  hear(actor: Actor): void {
    const { state, ticks } = actor;
    // A rollback sets a state back a little, and a restart nearly all the way.
    if (state !== this.state || ticks < this.heardTicks / 2) {
      // A shield that was struck has been up all along.
      const resumes = this.state?.name === "shieldStun" && actor.is("shield");
      this.heardTicks = resumes ? 0 : -1;
      this.state = state;
    }
    if (ticks > this.heardTicks) this.hearTimeline(actor);
    this.heardTicks = Math.max(this.heardTicks, ticks);
    this.hearCharge(actor);
    this.hearLanding(actor);
  }

  /** Whether this frame is the first to be past a tick of the state. */
  private reaches({ state, ticks, tick }: Actor, dueTick: number): boolean {
    if (dueTick <= this.heardTicks || dueTick > ticks) return false;
    return this.moments.isNew(`${state.name} ${dueTick}`, tick, ticks - dueTick);
  }

  /** The heavy sound lower. */
  private play({ body, kind }: Actor, sound: Sound, volume = 1, pitch = 1): void {
    this.ear.at(body.x, body.y, sound, {
      volume: LEVEL * volume,
      pitch: pitch * Math.sqrt(100 / kind.weight),
    });
  }

  private hearTimeline(actor: Actor): void {
    const { state, ticks, tick, kind } = actor;
    const entrance = Object.hasOwn(ENTRANCE_OF, state.name) && ENTRANCE_OF[state.name];
    if (entrance && this.reaches(actor, 0)) this.play(actor, entrance);
    if (state.move) this.hearSwings(actor, state.move.hitboxes, state.move.chargeTick);
    else if (actor.is("walk") || actor.is("run")) {
      // A clip is two strides.
      const strideTicks = state.poses.last / 2;
      const age = ticks % strideTicks;
      if (ticks - age > this.heardTicks && this.moments.isNew("step", tick, age))
        this.play(actor, STEP, (actor.is("run") ? 1 : 0.6) * (kind.weight / 100));
    }
  }

  private hearSwings(actor: Actor, hitboxes: readonly Hitbox[], chargeTick = -1): void {
    for (const hitbox of hitboxes) {
      const { fromTick, damage, element } = hitbox;
      const earliest = fromTick > chargeTick ? chargeTick + 1 : 0;
      const dueTick = Math.max(earliest, fromTick - SWING_LEAD_TICKS);
      if (!this.reaches(actor, dueTick) || !isStroke(hitbox, hitboxes)) continue;
      const force = Math.min(1, (damage * actor.fighter.power) / 20);
      this.play(actor, SWINGS[element], 0.65 + 0.7 * force, 1.3 - 0.55 * force);
    }
  }

  private hearCharge(actor: Actor): void {
    const { fighter, state, ticks, tick } = actor;
    const isCharging = ticks === state.move?.chargeTick;
    const pulse = isCharging ? Math.ceil((fighter.power - 1) / CHARGE_STEP - 0.3) : 0;
    if (pulse > this.pulse && this.moments.isNew(`charge ${pulse}`, tick, 0))
      this.play(actor, CHARGE, 0.6 + pulse / 10, 1 + pulse / 8);
    this.pulse = pulse;
  }

  private hearLanding(actor: Actor): void {
    const { body, kind, tick } = actor;
    const { fallSpeed } = this;
    // Between two ticks the speed is a blend, which on touching down is already less.
    this.fallSpeed = body.grounded || body.vy >= 0 ? 0 : Math.max(fallSpeed, -body.vy);
    if (!body.grounded || fallSpeed < SOFTEST_LANDING || !this.moments.isNew("landing", tick, 0)) return;
    this.play(actor, LANDING, Math.min(1.2, 0.4 + fallSpeed / 20) * (kind.weight / 100) ** 1.5);
  }
}
