import type { Actor } from "./actor.ts";
import type { IntentState } from "./components.ts";
import { aimOf, isDown } from "./input.ts";

/** A press still counts this many ticks after it was made. Hitlag does not use them up. */
export const BUFFER_TICKS = 6;

type Press = "jumpUntilTick" | "attackUntilTick" | "specialUntilTick" | "downUntilTick";

/** Remembers this tick's presses, so that one made a little too early is not lost. */
export function bufferPresses({ player, fighter, intent }: Actor, tick: number): void {
  const until = Math.max(tick, fighter.frozenUntilTick) + BUFFER_TICKS;
  const { move } = player.input;
  if (player.pressed("jump")) intent.jumpUntilTick = until;
  if (player.pressed("special")) intent.specialUntilTick = until;
  if (isDown(move) && !isDown(player.lastInput.move)) intent.downUntilTick = until;
  if (player.pressed("attack")) {
    intent.attackUntilTick = until;
    intent.aim = aimOf(move);
  }
}

/** Uses up a press, and tells whether one was waiting. */
export function take(intent: IntentState, press: Press, tick: number): boolean {
  if (intent[press] < tick) return false;
  // A value near the last is cheaper to send than 0.
  intent[press] = tick - 1;
  return true;
}
