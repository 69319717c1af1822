import type { Actor } from "../actor.ts";
import type { IntentState } from "../components.ts";
import { type Aim, aimOf, isDown, pushOf } from "../input.ts";

/** A press still counts this many ticks after it was made. Hitlag does not use them up. */
export const BUFFER_TICKS = 6;
/** After a press of shield in a tumble, another does not count for this long, so mashing misses the tech. */
const TECH_LOCK_TICKS = 40;

type Timer = "jumpUntilTick" | "downUntilTick" | "sideUntilTick" | "pressUntilTick";
type Press = IntentState["press"];

function remember({ intent }: Actor, press: Press, aim: Aim, untilTick: number): void {
  intent.press = press;
  intent.aim = aim;
  intent.pressUntilTick = untilTick;
}

/** Remembers this tick's presses, so that one made a little too early is not lost. */
export function bufferPresses(actor: Actor): void {
  const { player, fighter, intent, tick } = actor;
  const { input, lastInput } = player;
  const until = Math.max(tick, fighter.frozenUntilTick) + BUFFER_TICKS;
  const { move } = input;
  const lastMove = lastInput.move;
  if (input.jump && !lastInput.jump) intent.jumpUntilTick = until;
  if (isDown(move) && !isDown(lastMove)) intent.downUntilTick = until;
  if (pushOf(move) !== 0 && pushOf(move) !== pushOf(lastMove)) intent.sideUntilTick = until;
  // Of two pressed in one tick, the later here wins.
  if (input.shield && !lastInput.shield) {
    remember(actor, "shield", aimOf(move), until);
    const mayTech = intent.techTick === 0 || tick - intent.techTick >= TECH_LOCK_TICKS;
    if (mayTech && actor.is("tumble")) intent.techTick = tick;
  }
  if (input.attack && !lastInput.attack)
    remember(actor, input.shield && actor.body.grounded ? "grab" : "attack", aimOf(move), until);
  if (input.smash && !lastInput.smash) remember(actor, "smash", aimOf(move), until);
  if (input.special && !lastInput.special) remember(actor, "special", aimOf(move), until);
  if (input.grab && !lastInput.grab) remember(actor, "grab", aimOf(move), until);
  const struck = aimOf(input.strike);
  if (struck !== "none" && aimOf(lastInput.strike) === "none") remember(actor, "smash", struck, until);
}

/** Uses up a press, and tells whether one was waiting. */
export function take({ intent, tick }: Actor, timer: Timer): boolean {
  if (intent[timer] < tick) return false;
  // A value near the last is cheaper to send than 0.
  intent[timer] = tick - 1;
  return true;
}

/** Which of the buttons that share one place in the buffer is waiting. */
export function waitingPress({ intent, tick }: Actor): Press | undefined {
  return intent.pressUntilTick >= tick ? intent.press : undefined;
}

export function takePress(actor: Actor, press: Press): boolean {
  return waitingPress(actor) === press && take(actor, "pressUntilTick");
}

/** Where the stick was at the waiting press, or where it has gone since. */
export function bufferedAim({ intent, player }: Actor): Aim {
  return intent.aim === "none" ? aimOf(player.input.move) : intent.aim;
}
