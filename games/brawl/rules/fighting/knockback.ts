import { math } from "trifulca";
import type { Actor } from "../actor.ts";
import { type BodyState, FASTEST_LAUNCH } from "../components.ts";
import type { Blow } from "../content/kit.ts";
import { TICK_SECONDS } from "../timing.ts";

export const RADIANS_PER_DEGREE = Math.PI / 180;
/** From this knockback on, a fighter tumbles. */
const TUMBLE_KNOCKBACK = 80;
const STUN_TICKS_PER_KNOCKBACK = 0.4;
/** Metres a second. */
const SPEED_PER_KNOCKBACK = 0.18;
/** Metres a second, each second. */
const LAUNCH_FADE = 20;
const MOST_INFLUENCE = 18 * RADIANS_PER_DEGREE;

/** The genre's formula. `percent` is the victim's damage after the hit. */
export function knockbackOf(
  { damage, growth, base }: Pick<Blow, "damage" | "growth" | "base">,
  percent: number,
  weight: number,
): number {
  const scaled = (percent / 10 + (percent * damage) / 20) * (200 / (weight + 100)) * 1.4 + 18;
  return (scaled * growth) / 100 + base;
}

export function hitlagTicks(damage: number): number {
  return Math.floor(damage / 3) + 3;
}

/** Stops a fighter for some ticks after this one. Its state's ticks move back as far, so it resumes where it was. */
export function freeze({ fighter, tick }: Actor, ticks: number): void {
  const added = tick + ticks - Math.max(tick, fighter.frozenUntilTick);
  if (added <= 0) return;
  fighter.frozenUntilTick = tick + ticks;
  fighter.sinceTick += added;
  if (fighter.untilTick !== 0) fighter.untilTick += added;
}

/** Stuns a fighter and sends it toward `radians`. It gets its air dodge back, but not its jumps. */
export function launch(actor: Actor, knockback: number, radians: number): void {
  const { body, fighter } = actor;
  const speed = Math.min(FASTEST_LAUNCH, knockback * SPEED_PER_KNOCKBACK);
  actor.halt();
  body.launchX = speed * math.cos(radians);
  body.launchY = speed * math.sin(radians);
  const tumbles = knockback >= TUMBLE_KNOCKBACK;
  // A hard blow downward lifts a standing body too, so that it bounces.
  if (body.launchY > 0 || tumbles) body.grounded = false;
  fighter.airDodgeSpent = false;
  fighter.ledgeSpent = false;
  fighter.frozenUntilTick = actor.tick;
  actor.begin(tumbles ? "tumble" : "hurt", Math.floor(knockback * STUN_TICKS_PER_KNOCKBACK) + 1);
}

/** Directional influence: as hitlag ends, the part of the stick that lies across the launch bends it. */
export function influenceLaunch({ body, player }: Actor): void {
  const { launchX, launchY } = body;
  const { x, y } = player.input.move;
  const speed = math.hypot(launchX, launchY);
  if (speed === 0) return;
  // A keyboard's diagonal is longer than a stick can reach.
  const across = (launchX * y - launchY * x) / speed / Math.max(1, math.hypot(x, y));
  const sin = math.sin(across * MOST_INFLUENCE);
  const cos = math.cos(across * MOST_INFLUENCE);
  body.launchX = launchX * cos - launchY * sin;
  body.launchY = launchX * sin + launchY * cos;
}

/** Slows a launch without turning it, and faster where the ground's `friction` is greater. */
export function fadeLaunch(body: BodyState, friction: number): void {
  const { launchX, launchY } = body;
  if (launchX === 0 && launchY === 0) return;
  const kept = Math.max(
    0,
    1 - (Math.max(LAUNCH_FADE, friction / 2) * TICK_SECONDS) / math.hypot(launchX, launchY),
  );
  body.launchX = launchX * kept;
  body.launchY = launchY * kept;
}
