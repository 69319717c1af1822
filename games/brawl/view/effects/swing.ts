import { clipTicks, isMove } from "../../rules/index.ts";
import type { Entrant } from "../roster.ts";
import { FRONT_Z } from "./particles.ts";
import type { Sprite, Sprites } from "./sprites.ts";
import { seatTint, WHITE } from "./tints.ts";

const FADE_TICKS = 6;

const arc: Sprite = {
  shape: "crescent",
  colour: WHITE,
  opacity: 0,
  x: 0,
  y: 0,
  z: FRONT_Z,
  angle: 0,
  length: 0,
  width: 0,
};

/** Draws an arc at the far edge of each hitbox, so any fighter's attacks show their true reach and timing. */
export function drawSwing(sprites: Sprites, { body, fighter, kind, seat }: Entrant, time: number): void {
  if (!isMove(fighter.action)) return;
  const ticks = clipTicks(fighter, time);
  const facing = fighter.facingLeft ? -1 : 1;
  for (const { at, to = at, radius, fromTick, toTick, damage } of kind.moves[fighter.action].hitboxes) {
    const faded = Math.max(0, ticks - toTick) / FADE_TICKS;
    if (ticks < fromTick - 0.5 || faded >= 1) continue;
    const forward = to[0] * facing;
    arc.angle = Math.atan2(to[1] - kind.body.height / 2, forward);
    arc.length = radius * (2.8 + faded * 0.6);
    arc.width = radius * (2.6 + damage * 0.09);
    arc.x = body.x + forward - Math.cos(arc.angle) * radius * 0.2;
    arc.y = body.y + to[1] - Math.sin(arc.angle) * radius * 0.2;
    arc.colour = seatTint(seat);
    arc.opacity = 0.95 * (1 - faded) ** 2;
    sprites.add(arc);
  }
}
