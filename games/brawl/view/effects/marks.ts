/** What is drawn on a fighter for as long as a state lasts: its shield, its halo, the stars of a daze. */
import { Color } from "three";
import { type Actor, FULL_SHIELD, shieldRadius, shownTicks } from "../../rules/index.ts";
import { chargeOf } from "../fighters/look.ts";
import type { Particles, Style } from "./particles.ts";
import { GOLD, WHITE } from "./tints.ts";

const STILL = { seconds: 1, from: 1, to: 1 };
const BUBBLE: Style = { ...STILL, shape: "bubble", shine: 0.3, z: 1.2 };
const AURA: Style = { ...STILL, shape: "glow", shine: 1, z: -0.7 };
const HALO: Style = { ...STILL, shape: "disc", slim: [0.2, 0.2], shine: 0.8, z: -0.8 };
const HALO_RING: Style = { ...HALO, shape: "ring" };
const NEAR_STAR: Style = { ...STILL, shape: "twinkle", shine: 0.8 };
const FAR_STAR: Style = { ...NEAR_STAR, z: -0.7 };
/** A sprite's shape fills this much of its size. */
const FILL = 0.94;
const STARS = 4;

const shieldTints = Array.from({ length: 8 }, () => new Color());

function drawShield(particles: Particles, actor: Actor, tint: Color, time: number, calm: boolean): void {
  const { body, kind, shield, player } = actor;
  const grown = actor.is("shield") ? Math.min(1, 0.7 + shownTicks(actor, time) * 0.15) : 1;
  const failing = shield < FULL_SHIELD / 4 && !calm ? 0.25 + 0.25 * Math.sin(time * 0.6) : 0;
  const colour = shieldTints[player.seat]?.lerpColors(tint, WHITE, actor.is("shieldStun") ? 0.35 : failing);
  const size = (2 * shieldRadius(actor) * grown) / FILL;
  particles.stamp(BUBBLE, colour ?? tint, body.x, body.y + kind.body.height / 2, size);
}

function drawHalo(particles: Particles, { body, kind }: Actor, tint: Color, time: number): void {
  const width = 1.1 + 2 * kind.body.radius;
  particles.stamp(AURA, tint, body.x, body.y, width * 1.8, 0, 0.5);
  for (const lag of [0, 0.5]) {
    const share = (time / 50 + lag) % 1;
    particles.stamp(HALO_RING, tint, body.x, body.y - share * 0.7, width * (1 - share * 0.6), 0, 1 - share);
  }
  particles.stamp(HALO, tint, body.x, body.y, width);
}

function drawStars(particles: Particles, { body, kind }: Actor, time: number): void {
  for (let index = 0; index < STARS; index++) {
    const turn = time * 0.11 + (index / STARS) * 2 * Math.PI;
    const near = Math.sin(turn);
    const x = body.x + Math.cos(turn) * (kind.body.radius + 0.2);
    const y = body.y + kind.body.height - near * 0.1;
    particles.stamp(near > 0 ? NEAR_STAR : FAR_STAR, GOLD, x, y, 0.42 + near * 0.08, turn);
  }
}

/** `time` is of the match's clock, and `calm` is reduced motion. */
export function drawMarks(
  particles: Particles,
  actor: Actor,
  tint: Color,
  time: number,
  calm: boolean,
): void {
  const { body, kind } = actor;
  const charge = chargeOf(actor);
  if (actor.isShielding) drawShield(particles, actor, tint, time, calm);
  else if (actor.is("respawn")) drawHalo(particles, actor, tint, time);
  else if (actor.is("dizzy")) drawStars(particles, actor, time);
  else if (charge !== undefined) {
    const { height } = kind.body;
    particles.stamp(AURA, GOLD, body.x, body.y + height / 2, height * (1.6 + charge), 0, 0.3 + charge * 0.4);
  }
}
