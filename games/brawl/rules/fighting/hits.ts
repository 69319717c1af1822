import { circleShape, ShapeHit } from "trifulca";
import type { Actor } from "../actor.ts";
import type { Bout } from "../bout.ts";
import { covers, type Hitbox } from "../content/move.ts";
import { TERRAIN_ONLY } from "../stage/arena.ts";
import { carve } from "../stage/carving.ts";
import { strikeCrates } from "../stage/crates.ts";
import { frameOf, Placed, placeCapsule, touches } from "./capsules.ts";
import { shieldRadius } from "./defence.ts";

/** From this damage on, a hitbox carves the terrain that it touches. */
const CARVING_DAMAGE = 14;
/** No hurtbox is thicker than this many metres beyond the bones that it follows. */
const HURT_MARGIN = 2;

export interface Grab {
  readonly holder: Actor;
  readonly victim: Actor;
}

// Overwritten by every call.
const hitbox = new Placed();
const target = new Placed();
const point = { x: 0, y: 0 };
const wall = new ShapeHit();
const PROBE = circleShape(0.1);

/** Whether a fighter can be hit now, by anyone of a side. A stage's hazards have no side. */
export function isOpenTo(victim: Actor, attacker: Actor | undefined): boolean {
  return attacker?.score.side !== victim.score.side && !victim.isIntangible;
}

function touchesShield(victim: Actor): boolean {
  const { body, kind } = victim;
  return (
    victim.isShielding &&
    touches(hitbox, target.circle(body.x, body.y + kind.body.height / 2, shieldRadius(victim)), point)
  );
}

function touchesBody(victim: Actor): boolean {
  const reach = victim.state.poses.reach + HURT_MARGIN + hitbox.radius;
  const { x } = victim.body;
  if (Math.min(hitbox.x1, hitbox.x2) > x + reach || Math.max(hitbox.x1, hitbox.x2) < x - reach) return false;
  const frame = frameOf(victim);
  return victim.kind.hurtboxes.some((capsule) =>
    touches(hitbox, placeCapsule(victim, frame, capsule, target), point),
  );
}

/** Adds what this tick's hitboxes touch to the bout's contacts, and returns the grabs. Nothing takes effect yet. */
export function findHits(bout: Bout): Grab[] {
  const grabs: Grab[] = [];
  for (const attacker of bout.actors) {
    const { move } = attacker.state;
    if (!move || attacker.isFrozen || attacker.fighter.waiting) continue;
    const { ticks } = attacker;
    if (move.hitboxes.some(({ again, fromTick }) => again && fromTick === ticks))
      attacker.fighter.struckSeats = 0;
    for (const box of move.hitboxes) if (covers(box, ticks)) swing(bout, attacker, box, grabs);
  }
  return grabs;
}

function swing(bout: Bout, attacker: Actor, blow: Hitbox, grabs: Grab[]): void {
  const { fighter, body, entity, facing } = attacker;
  const damage = Math.round(blow.damage * fighter.power);
  placeCapsule(attacker, frameOf(attacker), blow, hitbox);
  for (const victim of bout.actors) {
    const bit = 1 << victim.player.seat;
    if (fighter.struckSeats & bit || !isOpenTo(victim, attacker)) continue;
    const shielded = !blow.grab && touchesShield(victim);
    if (!shielded && !touchesBody(victim)) continue;
    fighter.struckSeats |= bit;
    if (blow.grab) grabs.push({ holder: attacker, victim });
    else {
      const side = (blow.outward && Math.sign(victim.body.x - body.x)) || facing;
      bout.contacts.push({
        victim,
        blow,
        damage,
        side,
        x: point.x,
        y: point.y,
        source: entity,
        attacker,
        shielded,
      });
    }
  }
  if (blow.grab) return;
  strikeCrates(bout, hitbox, blow, damage, attacker);
  if (damage >= CARVING_DAMAGE && !fighter.carved) biteTerrain(bout, attacker, damage);
}

/** Looks from the fighter's middle to each end of the hitbox and a little past it, and then beneath that end. */
function biteTerrain(bout: Bout, { body, kind, fighter, entity }: Actor, damage: number): void {
  const { solids } = bout.arena;
  const [x, y] = [body.x, body.y + kind.body.height / 2];
  const isSecond =
    Math.abs(hitbox.x2 - x) + Math.abs(hitbox.y2 - y) > Math.abs(hitbox.x1 - x) + Math.abs(hitbox.y1 - y);
  const [endX, endY] = isSecond ? [hitbox.x2, hitbox.y2] : [hitbox.x1, hitbox.y1];
  const reach = hitbox.radius - 0.15;
  const found =
    solids.sweep(PROBE, x, y, endX - x + Math.sign(endX - x) * reach, endY - y, TERRAIN_ONLY, wall) ??
    solids.sweep(PROBE, endX, endY, 0, -reach, TERRAIN_ONLY, wall);
  if (found)
    fighter.carved = carve(bout, found.pointX, found.pointY, Math.min(1.5, 0.3 + damage / 32), entity);
}
