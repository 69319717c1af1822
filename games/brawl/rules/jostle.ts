import { math, ShapeHit, shapePenetration } from "trifulca";
import type { Actor } from "./actor.ts";
import { MOST_PLAYERS } from "./components.ts";
import type { Stage } from "./content/stage.ts";
import { hasFloor, mover } from "./footing.ts";
import { isFrozen, TICK_SECONDS } from "./timing.ts";

/** Metres a second. Twice this is less than a run, so nobody can be walled in. */
const FASTEST_PUSH = 3.25;
/** Metres a second for each metre of overlap. */
const STIFFNESS = 14;

// Overwritten by every call, so nothing is remembered between ticks.
const pushes = new Float64Array(MOST_PLAYERS);
const overlap = new ShapeHit();
const shove = { x: 0, y: 0, vx: 0, vy: 0 };

function isSolid({ fighter }: Actor, tick: number): boolean {
  return fighter.action !== "out" && fighter.action !== "tumble" && !isFrozen(fighter, tick);
}

/** Which way `a` is pushed. On the very same spot each backs away, or else the seats decide. */
function sideOf(a: Actor, b: Actor): number {
  if (a.body.x !== b.body.x) return Math.sign(a.body.x - b.body.x);
  return a.fighter.facingLeft && !b.fighter.facingLeft ? 1 : -1;
}

/** Eases overlapping bodies apart sideways, so one that lands on another slides off it. */
export function jostle(actors: readonly Actor[], stage: Stage, tick: number): void {
  pushes.fill(0);
  // Every push is measured before any is made, so the order of seats does not matter.
  for (const a of actors) {
    if (!isSolid(a, tick)) continue;
    const { x, y } = a.body;
    for (const b of actors) {
      if (b.player.seat <= a.player.seat || !isSolid(b, tick)) continue;
      if (!shapePenetration(a.kind.shape, x, y, b.kind.shape, b.body.x, b.body.y, overlap)) continue;
      const push = sideOf(a, b) * overlap.depth * STIFFNESS;
      pushes[a.player.seat] = (pushes[a.player.seat] ?? 0) + push;
      pushes[b.player.seat] = (pushes[b.player.seat] ?? 0) - push;
    }
  }
  for (const actor of actors) {
    const speed = math.clamp(pushes[actor.player.seat] ?? 0, -FASTEST_PUSH, FASTEST_PUSH);
    if (speed !== 0) push(actor, stage, speed);
  }
}

/** A push alone never takes a fighter off its floor. */
function push({ body, kind }: Actor, stage: Stage, speed: number): void {
  if (body.grounded && !hasFloor(stage, body.x + speed * TICK_SECONDS, body.y)) return;
  shove.x = body.x;
  shove.y = body.y;
  shove.vx = speed;
  shove.vy = 0;
  mover.move(stage.collision, kind.shape, shove, TICK_SECONDS);
  body.x = shove.x;
  body.y = shove.y;
}
