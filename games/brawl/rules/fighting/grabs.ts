import { NO_ENTITY } from "trifulca";
import type { Actor } from "../actor.ts";
import type { Bout } from "../bout.ts";
import { aimOf, BUTTONS, pushOf } from "../input.ts";
import { take, waitingPress } from "./buffer.ts";
import { frameOf, Placed, placeCapsule } from "./capsules.ts";
import { nudge } from "./footing.ts";
import type { Grab } from "./hits.ts";
import { isClimbing } from "./ledges.ts";

/** A hold lasts this long, and longer for each percent that the victim has. Each fresh input shortens it. */
const HOLD_TICKS = 70;
const HOLD_TICKS_PER_PERCENT = 0.9;
const TICKS_PER_MASH = 5;
/** The stick that ran into the grab is still held, and must not throw at once. */
export const LEAST_HOLD_TICKS = 8;
const BREAK_LAG_TICKS = 22;
/** Metres a second. */
const BREAK_SPEED = 7;
/** Metres a tick by which a held body follows the hands, at most. */
const CARRY_SPEED = 0.45;

const hand = new Placed();

function isHolding(actor: Actor): boolean {
  return actor.is("holding") || actor.state.move?.group === "throw";
}

function part(a: Actor, b: Actor): void {
  for (const [actor, other] of [
    [a, b],
    [b, a],
  ] as const) {
    actor.fighter.grip = NO_ENTITY;
    actor.body.vx = (Math.sign(actor.body.x - other.body.x) || -actor.facing) * BREAK_SPEED;
    actor.begin("hurt", BREAK_LAG_TICKS);
  }
}

/** Makes this tick's grabs, after its blows: one who was hit lets go, and two who grab each other both miss. */
export function seize(bout: Bout, grabs: readonly Grab[]): void {
  for (const { holder, victim } of grabs) {
    if (!holder.state.move || isHolding(holder)) continue;
    // Someone still reeling from a throw cannot be taken again by the same hands.
    const isReeling = victim.isStunned && victim.fighter.grip === holder.entity;
    if (isReeling || victim.is("held") || isHolding(victim) || victim.is("ledgeHang") || isClimbing(victim))
      continue;
    if (grabs.some((other) => other.holder === victim && other.victim === holder)) {
      part(holder, victim);
      continue;
    }
    holder.fighter.grip = victim.entity;
    holder.body.vx = 0;
    holder.begin("holding");
    victim.fighter.grip = holder.entity;
    victim.fighter.lastHitBy = holder.entity;
    victim.halt();
    victim.face(-holder.facing);
    victim.begin("held", Math.round(HOLD_TICKS + victim.fighter.damage * HOLD_TICKS_PER_PERCENT));
    carry(bout, holder, victim);
  }
}

export function controlHolding(actor: Actor): void {
  if (actor.ticks < LEAST_HOLD_TICKS) return;
  const press = waitingPress(actor);
  const aim =
    press === "smash" && actor.intent.aim !== "none" ? actor.intent.aim : aimOf(actor.player.input.move);
  if (aim === "up") actor.begin("upThrow");
  else if (aim === "down") actor.begin("downThrow");
  else if (aim !== "none")
    actor.begin((aim === "left") === actor.fighter.facingLeft ? "forwardThrow" : "backThrow");
  else if (press && press !== "shield") actor.begin("pummel");
  if (!actor.is("holding")) take(actor, "pressUntilTick");
}

export function controlHeld({ player, fighter, tick }: Actor): void {
  const push = pushOf(player.input.move);
  const mashes =
    BUTTONS.some((button) => player.pressed(button)) ||
    (push !== 0 && push !== pushOf(player.lastInput.move));
  if (mashes) fighter.untilTick = Math.max(tick, fighter.untilTick - TICKS_PER_MASH);
}

/** Keeps each held fighter in its holder's hands, throws it when the time comes, and ends broken holds. */
export function carryHeld(bout: Bout): void {
  for (const actor of bout.actors) {
    const { fighter } = actor;
    if (fighter.grip === NO_ENTITY && !actor.is("held") && !actor.is("holding")) continue;
    const other = bout.actorAt(fighter.grip);
    const isMutual = other?.fighter.grip === actor.entity;
    if (actor.is("held")) {
      if (!other || !isMutual || !isHolding(other)) actor.relax();
      else if (other.is("holding") && bout.tick >= fighter.untilTick) part(actor, other);
      else carry(bout, other, actor);
    } else if ((actor.is("holding") || actor.is("pummel")) && !(isMutual && other?.is("held"))) actor.relax();
    else if (!isHolding(actor) && !actor.isStunned) fighter.grip = NO_ENTITY;
  }
}

function carry(bout: Bout, holder: Actor, victim: Actor): void {
  const { facing, state } = holder;
  const thrown = state.move?.throw;
  const { height, radius } = victim.kind.body;
  const anchor = thrown?.carrier;
  if (anchor) placeCapsule(holder, frameOf(holder), { from: anchor, to: anchor, radius }, hand);
  else
    hand.circle(
      holder.body.x + facing * (holder.kind.body.radius + radius + 0.1),
      holder.body.y + height / 2,
      radius,
    );
  const within = (gap: number): number => Math.max(-CARRY_SPEED, Math.min(CARRY_SPEED, gap));
  victim.body.grounded = false;
  // It stays on the holder's side of a platform.
  nudge(
    bout.arena,
    victim,
    within(hand.x1 - victim.body.x),
    within(Math.max(holder.body.y, hand.y1 - height / 2) - victim.body.y),
  );
  if (!thrown || holder.ticks !== thrown.tick || holder.isFrozen) return;
  const at = { x: victim.body.x, y: victim.body.y + height / 2 };
  bout.contacts.push({
    ...at,
    victim,
    blow: thrown,
    damage: thrown.damage,
    side: facing,
    source: holder.entity,
    attacker: holder,
    shielded: false,
  });
}
