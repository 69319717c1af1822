import { TICKS_PER_SECOND } from "trifulca";
import {
  type Actor,
  actorsOf,
  arenaOf,
  type BrawlView,
  fadeLaunch,
  isInside,
  Match,
  Rules,
} from "../../rules/index.ts";

/** Whether a launched fighter will cross a blast line before it can act, unless it steers the launch. */
export function isDoomed(world: BrawlView, actor: Actor): boolean {
  if (!actor.isStunned) return false;
  const { solids, stage } = arenaOf(world);
  const { body, fighter, kind, tick } = actor;
  const { x, y, vx, vy, launchX, launchY, grounded, carrier } = body;
  const flight = { x, y, vx, vy, launchX, launchY, grounded, carrier };
  for (let at = Math.max(tick, fighter.frozenUntilTick); at < fighter.untilTick; at++) {
    flight.vy = Math.max(-kind.air.fallSpeed, flight.vy - kind.air.gravity / TICKS_PER_SECOND);
    fadeLaunch(flight, 0);
    const dx = (flight.vx + flight.launchX) / TICKS_PER_SECOND;
    const dy = (flight.vy + flight.launchY) / TICKS_PER_SECOND;
    if (solids.raycast(flight.x, flight.y + kind.body.radius, dx, dy)) return false;
    flight.x += dx;
    flight.y += dy;
    if (!isInside(stage.blastLines, flight.x, flight.y)) return true;
  }
  return false;
}

/** Whether this fighter's next fall would end the match. */
export function isLastStand(world: BrawlView, actor: Actor): boolean {
  const costsLife =
    world.get(world.root, Rules).mode === "stock" || world.get(world.root, Match).suddenDeathTick !== 0;
  if (!costsLife || actor.score.lives !== 1) return false;
  const others = actorsOf(world).filter(({ entity, score }) => entity !== actor.entity && score.lives > 0);
  return new Set(others.map(({ score }) => score.side)).size <= 1;
}
