import { ShapeHit, shapePenetration } from "trifulca";
import { type Actor, moveOf } from "./actor.ts";
import { MOST_DAMAGE, MOST_TALLY } from "./components.ts";
import { covers, type Hitbox } from "./content/fighter-kind.ts";
import { Hit, MOST_KNOCKBACK } from "./effects.ts";
import { freeze, hitlagTicks, knockbackOf, launch, RADIANS_PER_DEGREE } from "./knockback.ts";
import { actionTicks, isFrozen, isInvulnerable } from "./timing.ts";
import type { BrawlWorld } from "./world.ts";

/** A hitbox that touches a victim in this tick. */
interface Blow {
  readonly attacker: Actor;
  readonly victim: Actor;
  readonly hitbox: Hitbox;
  readonly radians: number;
  readonly x: number;
  readonly y: number;
}

const contact = new ShapeHit();

/** Lands this tick's attacks. All are found before any takes effect, so two at once trade. */
export function strike(world: BrawlWorld, actors: readonly Actor[]): void {
  const { tick } = world;
  const blows: Blow[] = [];
  for (const attacker of actors) findBlows(attacker, actors, tick, blows);
  if (blows.length === 0) return;

  for (const { attacker, victim, hitbox } of blows) {
    attacker.fighter.struckSeats |= 1 << victim.player.seat;
    attacker.score.damageDealt = Math.min(MOST_TALLY, attacker.score.damageDealt + hitbox.damage);
    victim.fighter.damage = Math.min(MOST_DAMAGE, victim.fighter.damage + hitbox.damage);
    freeze(attacker.fighter, tick, tick + hitlagTicks(hitbox.damage));
  }
  for (const victim of actors) {
    const taken = blows.filter((blow) => blow.victim === victim);
    if (taken.length > 0) suffer(world, victim, taken);
  }
}

function findBlows(attacker: Actor, actors: readonly Actor[], tick: number, blows: Blow[]): void {
  const { body, fighter } = attacker;
  const move = moveOf(attacker);
  if (!move || isFrozen(fighter, tick)) return;
  const ticks = actionTicks(fighter, tick);
  const { facingLeft } = fighter;
  let spared = fighter.struckSeats | (1 << attacker.player.seat);
  for (const hitbox of move.hitboxes) {
    if (!covers(hitbox, ticks)) continue;
    const shape = facingLeft ? hitbox.left : hitbox.right;
    for (const victim of actors) {
      const bit = 1 << victim.player.seat;
      if (spared & bit || victim.fighter.action === "out" || isInvulnerable(victim.fighter, tick)) continue;
      const { x, y } = victim.body;
      if (!shapePenetration(shape, body.x, body.y, victim.kind.shape, x, y, contact)) continue;
      spared |= bit;
      const radians = (facingLeft ? 180 - hitbox.angle : hitbox.angle) * RADIANS_PER_DEGREE;
      blows.push({ attacker, victim, hitbox, radians, x: contact.pointX, y: contact.pointY });
    }
  }
}

/** The hardest blow launches. Between equals the dice decide, not the seats. */
function suffer(world: BrawlWorld, victim: Actor, blows: readonly Blow[]): void {
  const { fighter, kind, player } = victim;
  const { tick } = world;
  const force = ({ hitbox }: Blow): number => knockbackOf(hitbox, fighter.damage, kind.weight);
  const greatest = Math.max(...blows.map(force));
  const hardest = world.random.pick(blows.filter((blow) => force(blow) === greatest));
  launch(victim, greatest, hardest.radians, tick);
  fighter.lastHitBy = hardest.attacker.player.entity;
  for (const blow of blows) {
    const { x, y, radians, hitbox } = blow;
    const knockback = Math.min(MOST_KNOCKBACK, force(blow));
    freeze(fighter, tick, tick + hitlagTicks(hitbox.damage));
    world.emit(
      Hit({ x, y, seat: player.seat, damage: hitbox.damage, knockback, angle: radians }),
      player.entity,
    );
  }
}
