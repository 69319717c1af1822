import type { Actor } from "../actor.ts";
import type { Bout, Contact } from "../bout.ts";
import { MOST_COMBO, MOST_DAMAGE, MOST_TALLY } from "../components.ts";
import { covers } from "../content/move.ts";
import { Hit, MOST_HIT_DAMAGE, MOST_KNOCKBACK } from "../effects.ts";
import { runDamagedHook, runLandedHook, runStruckHook } from "../scripting/hooks.ts";
import { carve } from "../stage/carving.ts";
import { breakShield } from "./defence.ts";
import { freeze, hitlagTicks, knockbackOf, launch, RADIANS_PER_DEGREE } from "./knockback.ts";

/** A blow this hard on someone who stands on terrain breaks the ground under them. */
const CARVING_KNOCKBACK = 130;
/** Metres a second for each point of damage that a shield takes. */
const SHIELD_PUSH = 0.3;
const SHIELD_WEAR_PER_DAMAGE = 1.2;
const PARRY_TICKS = 8;

type Outcome = (typeof Hit.fields)["outcome"]["initial"];

function radiansOf({ blow, side }: Contact): number {
  return (side < 0 ? 180 - blow.angle : blow.angle) * RADIANS_PER_DEGREE;
}

function show({ world }: Bout, contact: Contact, outcome: Outcome, knockback = 0): void {
  const { x, y, victim, blow, damage } = contact;
  const values = {
    x,
    y,
    outcome,
    seat: victim.player.seat,
    element: blow.element,
    angle: radiansOf(contact),
  };
  world.emit(
    Hit({
      ...values,
      damage: Math.min(MOST_HIT_DAMAGE, damage),
      knockback: Math.min(MOST_KNOCKBACK, knockback),
    }),
    victim.entity,
  );
}

/** Adds to a fighter's percent, with no launch. */
export function wound(victim: Actor, damage: number, attacker: Actor | undefined): void {
  victim.fighter.damage = Math.max(0, Math.min(MOST_DAMAGE, victim.fighter.damage + damage));
  if (!attacker || attacker === victim || damage <= 0) return;
  attacker.score.damageDealt = Math.min(MOST_TALLY, attacker.score.damageDealt + damage);
  victim.fighter.lastHitBy = attacker.entity;
}

/** Lets this tick's contacts take effect. All were found before any does, so two fighters who hit at once trade. */
export function landBlows(bout: Bout): void {
  if (bout.contacts.length === 0) return;
  const felt = bout.contacts.splice(0).flatMap((contact) => feel(bout, contact) ?? []);
  const lags = felt.map((contact) => ({ contact, ticks: hitlagTicks(contact.damage) }));
  for (const { victim, damage, attacker, shielded } of felt) if (!shielded) wound(victim, damage, attacker);
  for (const victim of bout.actors) {
    const taken = felt.filter((contact) => contact.victim === victim);
    const landed = taken.filter(({ shielded }) => !shielded);
    if (landed.length > 0) suffer(bout, victim, landed);
    else for (const contact of taken) block(bout, contact);
  }
  for (const { contact, ticks } of lags) {
    const { victim, attacker, source } = contact;
    freeze(victim, ticks);
    if (attacker?.entity === source) freeze(attacker, ticks);
  }
  for (const contact of felt) runStruckHook(bout, contact);
}

/** Asks the victim's script, which may change the damage or turn the blow aside. */
function feel(bout: Bout, contact: Contact): Contact | undefined {
  const { victim, attacker, source, shielded } = contact;
  const damage = shielded ? undefined : runDamagedHook(bout, contact);
  if (damage === undefined || damage === contact.damage) return contact;
  if (damage > 0) return { ...contact, damage: Math.min(MOST_DAMAGE, Math.round(damage)) };
  show(bout, contact, "parried");
  freeze(victim, PARRY_TICKS);
  if (attacker?.entity === source) freeze(attacker, 2 * PARRY_TICKS);
  return undefined;
}

function block(bout: Bout, contact: Contact): void {
  const { victim, damage, side, blow } = contact;
  if (!victim.isShielding) return;
  victim.shield -=
    (damage + (blow.shieldDamage * damage) / Math.max(1, blow.damage)) * SHIELD_WEAR_PER_DAMAGE;
  show(bout, contact, victim.shield > 0 ? "shield" : "shieldBreak");
  if (victim.shield <= 0) breakShield(victim);
  else {
    victim.begin("shieldStun", Math.floor(damage * 0.7) + 3);
    victim.body.vx = side * Math.min(8, 1.5 + damage * SHIELD_PUSH);
  }
}

/** The hardest blow launches, unless armour holds. Between equals the dice decide, not the seats. */
function suffer(bout: Bout, victim: Actor, contacts: readonly Contact[]): void {
  const { fighter, kind, state, body } = victim;
  const force = ({ blow, damage }: Contact): number =>
    knockbackOf({ ...blow, damage }, fighter.damage, kind.weight);
  const greatest = Math.max(...contacts.map(force));
  const hardest = bout.world.random.pick(contacts.filter((contact) => force(contact) === greatest));
  const holds = state.move?.armour.some((span) => covers(span, victim.ticks) && greatest < span.knockback);
  const isPummelled =
    victim.is("held") && hardest.attacker?.entity === fighter.grip && hardest.attacker.is("pummel");
  for (const contact of contacts)
    show(bout, contact, holds ? "armour" : "landed", isPummelled ? 0 : force(contact));
  if (holds) return;
  fighter.combo = Math.min(MOST_COMBO, fighter.combo + 1);
  // A blow with no knockback at all only stings.
  if (isPummelled || greatest === 0) return;
  if (body.grounded && body.carrier === 0 && greatest >= CARVING_KNOCKBACK) {
    carve(bout, body.x, body.y, Math.min(1.6, greatest / 160), victim.entity);
  }
  launch(victim, greatest, radiansOf(hardest));
  if (hardest.attacker) fighter.lastHitBy = hardest.attacker.entity;
  runLandedHook(bout, victim);
}
