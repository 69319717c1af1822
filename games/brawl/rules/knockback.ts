import { math } from "trifulca";
import { type Actor, begin } from "./actor.ts";
import { type BodyState, FASTEST_LAUNCH, type FighterState } from "./components.ts";
import type { Hitbox } from "./content/fighter-kind.ts";
import { TICK_SECONDS } from "./timing.ts";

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
  { damage, growth, base }: Pick<Hitbox, "damage" | "growth" | "base">,
  percent: number,
  weight: number,
): number {
  const scaled = (percent / 10 + (percent * damage) / 20) * (200 / (weight + 100)) * 1.4 + 18;
  return (scaled * growth) / 100 + base;
}

export function hitlagTicks(damage: number): number {
  return Math.floor(damage / 3) + 3;
}

/** Stops a fighter through `untilTick`. Its action's ticks move back as far, so it resumes where it was. */
export function freeze(fighter: FighterState, tick: number, untilTick: number): void {
  const added = untilTick - Math.max(tick, fighter.frozenUntilTick);
  if (added <= 0) return;
  fighter.frozenUntilTick = untilTick;
  fighter.sinceTick += added;
  if (fighter.untilTick !== 0) fighter.untilTick += added;
}

/** Stuns a fighter and sends it toward `radians`. It gets its recovery back, but not its double jump. */
export function launch({ body, fighter }: Actor, knockback: number, radians: number, tick: number): void {
  const speed = Math.min(FASTEST_LAUNCH, knockback * SPEED_PER_KNOCKBACK);
  body.vx = 0;
  body.vy = 0;
  body.launchX = speed * math.cos(radians);
  body.launchY = speed * math.sin(radians);
  if (body.launchY > 0) body.grounded = false;
  fighter.recoverySpent = false;
  fighter.frozenUntilTick = tick;
  const stunTicks = Math.floor(knockback * STUN_TICKS_PER_KNOCKBACK);
  begin(fighter, knockback >= TUMBLE_KNOCKBACK ? "tumble" : "hurt", tick, stunTicks + 1);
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

/** Slows a launch without turning it. */
export function fadeLaunch(body: BodyState): void {
  const { launchX, launchY } = body;
  if (launchX === 0 && launchY === 0) return;
  const kept = Math.max(0, 1 - (LAUNCH_FADE * TICK_SECONDS) / math.hypot(launchX, launchY));
  body.launchX = launchX * kept;
  body.launchY = launchY * kept;
}
