import type { Actor } from "../actor.ts";
import type { MoveName } from "../content/states.ts";
import { type Aim, aimOf } from "../input.ts";
import { bufferedAim, take, takePress, waitingPress } from "./buffer.ts";

/** Two keys that are pressed together arrive up to this many ticks apart. */
const LATE_AIM_TICKS = 2;
/** An attack this early in a dash was meant as a tilt: keys cannot point sideways without dashing. */
const TILT_IN_DASH_TICKS = 4;
const CHARGE_TICKS = 60;
export const FULL_CHARGE = 1.4;

type Striking = "attack" | "smash" | "special";

const ON_GROUND: Readonly<Record<Striking, Readonly<Record<"none" | "side" | "up" | "down", MoveName>>>> = {
  attack: { none: "jab", side: "sideTilt", up: "upTilt", down: "downTilt" },
  smash: { none: "sideSmash", side: "sideSmash", up: "upSmash", down: "downSmash" },
  special: { none: "neutralSpecial", side: "sideSpecial", up: "upSpecial", down: "downSpecial" },
};

/** The move that a button and a direction give. */
export function moveFor(press: Striking, aim: Aim, grounded: boolean, facingLeft: boolean): MoveName {
  const isSideways = aim === "left" || aim === "right";
  if (grounded || press === "special") return ON_GROUND[press][isSideways ? "side" : aim];
  if (isSideways) return (aim === "left") === facingLeft ? "forwardAir" : "backAir";
  return aim === "none" ? "neutralAir" : aim === "up" ? "upAir" : "downAir";
}

function strike(actor: Actor, press: Striking, aim: Aim): void {
  const { fighter, body, player } = actor;
  const isRunning = actor.is("run") || (actor.is("dash") && actor.ticks > TILT_IN_DASH_TICKS);
  const isAhead = aim === "none" || aim === (fighter.facingLeft ? "left" : "right");
  const move =
    press === "attack" && isRunning && isAhead
      ? "dashAttack"
      : moveFor(press, aim, body.grounded, fighter.facingLeft);
  if (aim === "left" || aim === "right") {
    if (body.grounded || press === "special") fighter.facingLeft = aim === "left";
  } else if (move === "upSpecial") actor.face(Math.round(player.input.move.x));
  if (actor.is("dash") && !isRunning) body.vx /= 3;
  actor.begin(move);
  // Down was pressed to aim, not to drop or fall fast.
  take(actor, "downUntilTick");
}

/** Starts the attack, smash, special or grab that is waiting in the buffer, if any. */
export function tryAttack(actor: Actor): boolean {
  const press = waitingPress(actor);
  if (!press || press === "shield") return false;
  const aim = bufferedAim(actor);
  take(actor, "pressUntilTick");
  if (press !== "grab") strike(actor, press, aim);
  else if (!actor.body.grounded) strike(actor, "attack", aim);
  else {
    if (aim === "left" || aim === "right") actor.fighter.facingLeft = aim === "left";
    actor.begin("grab");
  }
  return true;
}

/** An up smash or an up special cuts a jump's squat short, and so comes straight out of a shield. */
export function tryCancelSquat(actor: Actor): boolean {
  const press = waitingPress(actor);
  return (press === "smash" || press === "special") && bufferedAim(actor) === "up" && tryAttack(actor);
}

/** What input can still do during a move. */
export function controlMove(actor: Actor): void {
  const { state, kind, ticks } = actor;
  const { next, chargeTick } = state.move ?? {};
  if (ticks <= LATE_AIM_TICKS) acceptLateAim(actor);
  if (ticks === chargeTick) charge(actor);
  const follows = next && ticks >= next.fromTick && kind.statesByName.get(next.move);
  if (
    follows &&
    (takePress(actor, "attack") || (state.move?.group === "special" && takePress(actor, "special")))
  )
    actor.enter(follows);
}

function charge({ fighter, player: { input }, state }: Actor): void {
  const isHeld =
    state.move?.group === "special"
      ? input.special
      : input.smash || input.attack || aimOf(input.strike) !== "none";
  const step = (FULL_CHARGE - 1) / CHARGE_TICKS;
  if (!isHeld || fighter.power > FULL_CHARGE - step / 2) return;
  fighter.power += step;
  fighter.waiting = true;
}

/** Swaps an unaimed move that has only just begun for the one whose direction came a moment late. */
function acceptLateAim(actor: Actor): void {
  const { fighter, intent, player, body, state } = actor;
  const { press } = intent;
  if (intent.aim !== "none" || press === "grab" || press === "shield" || fighter.struckSeats !== 0) return;
  const aim = aimOf(player.input.move);
  if (aim === "none" || aim === aimOf(player.lastInput.move)) return;
  if (state.name === moveFor(press, "none", body.grounded, fighter.facingLeft)) strike(actor, press, aim);
}
