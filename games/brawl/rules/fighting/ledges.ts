import { TICKS_PER_SECOND } from "trifulca";
import type { Ledge } from "trifulca/terrain";
import type { Actor } from "../actor.ts";
import type { Bout } from "../bout.ts";
import { isDown, pushOf, tiltOf } from "../input.ts";
import { runLandedHook } from "../scripting/hooks.ts";
import { take, takePress, waitingPress } from "./buffer.ts";
import { isClear, refresh } from "./footing.ts";
import { speedToReach } from "./jumps.ts";

/** Metres from the side of the body at which a hand still catches a ledge, and from the top of its head. */
const REACH_OUT = 0.75;
const REACH_UP = 0.45;
/** The share of its height that a body may have above the ledge. */
const MOST_ABOVE = 0.7;
/** Metres from the wall: the first of these at which the body fits. */
const HANG_GAPS = [0.02, 0.15, 0.3];
const INVULNERABLE_TICKS = 40;
const LEAST_HANG_TICKS = 7;
const MOST_HANG_TICKS = 300;
const BARRED_TICKS = 24;
/** A climb rises for this long, and steps in for the rest. */
const RISE_TICKS = 9;
/** Metres over the ledge that it rises, and in from it that it ends. */
const CLEARANCE = 0.1;
const STEP_IN = 0.35;
/** Metres a second. */
const JUMP_IN_SPEED = 3;
const BUMPED_SPEED = 5;

export function isClimbing({ state }: Actor): boolean {
  return state.name === "ledgeClimb" || state.name === "ledgeRoll" || state.name === "ledgeStrike";
}

function isReaching(actor: Actor): boolean {
  const { body, fighter, state, player } = actor;
  if (body.grounded || actor.tick < fighter.ledgeBarredUntilTick || isDown(player.input.move)) return false;
  if (state.move) return actor.ticks >= (state.move.ledgeTick ?? Number.POSITIVE_INFINITY);
  if (body.vy + body.launchY > 0) return false;
  return (
    state.free ||
    actor.is("helpless") ||
    (actor.is("tumble") && !actor.isStunned) ||
    (actor.is("airDodge") && !actor.isIntangible)
  );
}

function isInReach(actor: Actor, { x, y, side }: Ledge): boolean {
  const { body, kind, state, player } = actor;
  const out = (body.x - x) * side;
  const above = body.y + kind.body.height - y;
  if (
    out < -0.2 ||
    out > kind.body.radius + REACH_OUT ||
    above < -REACH_UP ||
    above > kind.body.height * MOST_ABOVE
  )
    return false;
  // Someone who has run off the stage means to leave it.
  const away = tiltOf(player.input.move) * side;
  return (
    away < 0 ||
    (away === 0 && (actor.facing !== side || !state.free)) ||
    (!state.free && actor.facing !== side)
  );
}

function hangsFrom({ body, kind, facing }: Actor, { x, y, side }: Ledge): boolean {
  return (
    facing === -side &&
    Math.abs(body.y + kind.body.height - y) < 0.05 &&
    Math.abs(body.x - x) < kind.body.radius + 0.4
  );
}

function letGo(actor: Actor): void {
  actor.fighter.ledgeBarredUntilTick = actor.tick + BARRED_TICKS;
  actor.fighter.invulnerableUntilTick = Math.min(actor.fighter.invulnerableUntilTick, actor.tick);
  actor.begin("fall");
}

/** Takes a ledge within reach. Whoever hung there is bumped off. */
export function catchLedge(bout: Bout, actor: Actor): void {
  if (!isReaching(actor)) return;
  const { body, fighter, kind, tick } = actor;
  const ledge = bout.arena.ledges.find((candidate) => isInReach(actor, candidate));
  if (!ledge) return;
  const y = ledge.y - kind.body.height;
  const x = HANG_GAPS.map((gap) => ledge.x + ledge.side * (kind.body.radius + gap)).find((place) =>
    isClear(bout.arena, actor, place, y),
  );
  if (x === undefined) return;

  for (const other of bout.actors) {
    if (!other.is("ledgeHang") || !hangsFrom(other, ledge)) continue;
    letGo(other);
    other.body.vx = ledge.side * BUMPED_SPEED;
    other.body.vy = BUMPED_SPEED;
  }
  body.x = x;
  body.y = y;
  actor.halt();
  actor.face(-ledge.side);
  if (!fighter.ledgeSpent)
    fighter.invulnerableUntilTick = Math.max(fighter.invulnerableUntilTick, tick + INVULNERABLE_TICKS);
  refresh(actor);
  fighter.ledgeSpent = true;
  actor.begin("ledgeHang");
  runLandedHook(bout, actor);
}

export function controlLedge({ arena }: Bout, actor: Actor): void {
  const { body, kind, player, facing, ticks } = actor;
  const { move } = player.input;
  const press = waitingPress(actor);
  if (ticks >= MOST_HANG_TICKS || !arena.ledges.some((ledge) => hangsFrom(actor, ledge))) letGo(actor);
  else if (ticks < LEAST_HANG_TICKS) return;
  else if (take(actor, "jumpUntilTick")) {
    letGo(actor);
    body.vx = facing * JUMP_IN_SPEED;
    body.vy = speedToReach(kind, kind.body.height + kind.jump.fullHeight * 0.6);
    actor.begin("jump");
  } else if (takePress(actor, "shield")) actor.begin("ledgeRoll");
  else if (press && take(actor, "pressUntilTick")) actor.begin("ledgeStrike");
  else if (isDown(move) || (pushOf(move) === -facing && take(actor, "sideUntilTick"))) {
    take(actor, "downUntilTick");
    letGo(actor);
  } else if (wantsToClimb(actor)) actor.begin("ledgeClimb");
}

/** The stick that steered the recovery is still held as the ledge is caught, so at first it takes a fresh push. */
function wantsToClimb(actor: Actor): boolean {
  const { input, lastInput } = actor.player;
  const asks = ({ x, y }: typeof input.move): boolean => x * actor.facing > 0.5 || y > 0.5;
  return asks(input.move) && (actor.ticks >= INVULNERABLE_TICKS / 2 || !asks(lastInput.move));
}

/** A climb moves by velocity like all else, so it can never end inside the stage. */
export function steerClimb({ body, kind, facing, ticks, state }: Actor): void {
  const isRising = ticks < RISE_TICKS;
  const across = ((kind.body.radius + STEP_IN + 0.3) * TICKS_PER_SECOND) / (state.ticks - RISE_TICKS);
  body.vx = isRising ? 0 : facing * across;
  body.vy = isRising ? ((kind.body.height + CLEARANCE) * TICKS_PER_SECOND) / RISE_TICKS : -1.5;
}

export function finishClimb(actor: Actor): void {
  actor.halt();
  if (!actor.body.grounded) actor.begin("fall");
  else if (actor.is("ledgeRoll")) actor.begin("rollForward");
  else if (actor.is("ledgeStrike")) actor.begin("ledgeAttack");
  else actor.begin("land", actor.kind.jump.landingLagTicks);
}
