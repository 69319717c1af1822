/** The particles of things that happen once. */
import { MathUtils } from "three";
import type { Values } from "trifulca";
import type { Bounce, Hit } from "../../rules/index.ts";
import type { Particles, Style } from "./particles.ts";
import { DUST, FIRE, GOLD, seatTint, WHITE } from "./tints.ts";

const { randFloat, randFloatSpread, randInt } = MathUtils;
const TURN = 2 * Math.PI;

const GLOW: Style = { shape: "glow", seconds: 0.22, from: 1, to: 1.3, opacity: 0.55, z: -0.4 };
const STAR: Style = { shape: "star", seconds: 0.17, from: 0.75, to: 1.1 };
const RING: Style = { shape: "ring", seconds: 0.24, from: 0.35, to: 1, z: -0.3 };
const SLASH: Style = { shape: "spark", seconds: 0.22, from: 0.7, to: 1.2, slim: [0.09, 0], z: -0.4 };
const SPARK: Style = { shape: "spark", seconds: 0.38, from: 1, to: 0.5, slim: [0.2, 0.08], drag: 6 };
const BEAM: Style = { shape: "beam", seconds: 0.8, from: 0.6, to: 1, slim: [0.3, 0.02], z: 2 };
const BLAST_RING: Style = { shape: "ring", seconds: 0.6, from: 0.2, to: 1, z: 2 };
const EMBER: Style = { shape: "star", seconds: 0.9, from: 1, to: 0.5, drag: 3, spin: 6, z: 2 };
const CONFETTI: Style = { shape: "chip", seconds: 3.4, from: 1, to: 1, slim: [0.7, 0.3], spin: 5 };
const DUST_PUFF: Style = {
  shape: "puff",
  seconds: 0.42,
  from: 0.5,
  to: 1,
  opacity: 0.85,
  drag: 6,
  lift: 2.5,
};

export function hitBurst(
  particles: Particles,
  { x, y, damage, knockback, angle }: Values<typeof Hit.fields>,
): void {
  const force = Math.min(1, knockback / 160);
  const size = 0.8 + damage * 0.04 + force * 0.7;
  const colour = force > 0.6 ? FIRE : GOLD;
  particles.emit(GLOW, colour, x, y, size * 2.2);
  if (force > 0.45) {
    particles.emit(SLASH, colour, x, y, size * 3.4, angle);
    particles.emit(RING, GOLD, x, y, size * 1.8);
  }
  particles.emit(STAR, colour, x, y, size, randFloat(0, TURN));
  for (let index = 0; index < 7 + force * 12; index++) {
    const heading = angle + randFloatSpread(index % 3 === 0 ? TURN : 1.5);
    const speed = randFloat(6, 12 + force * 12);
    particles.emit(SPARK, index % 2 ? GOLD : FIRE, x, y, randFloat(0.35, 0.6 + force * 0.5), heading, speed);
  }
}

/** A column of the seat's colour from (x, y) toward `angle`, `reach` metres long. */
export function knockoutBurst(
  particles: Particles,
  seat: number,
  x: number,
  y: number,
  angle: number,
  reach: number,
): void {
  const colour = seatTint(seat);
  particles.emit(GLOW, colour, x, y, reach * 1.2);
  for (const spread of [-0.5, 0.5, -0.25, 0.25, 0]) {
    const length = reach * (1 - Math.abs(spread)) * randFloat(0.9, 1.1);
    const heading = angle + spread;
    const middleX = x + Math.cos(heading) * length * 0.3;
    const middleY = y + Math.sin(heading) * length * 0.3;
    particles.emit(BEAM, Math.abs(spread) === 0.25 ? GOLD : colour, middleX, middleY, length, heading);
  }
  particles.emit(BLAST_RING, colour, x, y, reach * 0.8);
  for (let index = 0; index < 26; index++) {
    const heading = angle + randFloatSpread(1.7);
    particles.emit(
      EMBER,
      index % 2 ? colour : GOLD,
      x,
      y,
      randFloat(0.4, 1),
      heading,
      reach * randFloat(0.6, 2.6),
    );
  }
}

/** Dust that flies along a surface toward `angle`. `strength` is about 1 for a landing. */
export function dustBurst(particles: Particles, x: number, y: number, angle: number, strength: number): void {
  for (let index = 0; index < 3; index++) {
    const speed = strength * (2 + index * 1.8);
    const size = strength * randFloat(0.4, 0.62) * (1 - index * 0.15);
    particles.emit(DUST_PUFF, DUST, x, y + 0.1, size, angle + randFloatSpread(0.4), speed);
  }
}

export function bounceBurst(
  particles: Particles,
  { x, y, speed, angle }: Values<typeof Bounce.fields>,
): void {
  const strength = Math.min(2, 0.9 + speed / 25);
  particles.emit(RING, WHITE, x, y, strength * 1.3);
  dustBurst(particles, x, y, angle - 1.3, strength);
  dustBurst(particles, x, y, angle + 1.3, strength);
}

/** A fighter drops in with its middle at (x, y). */
export function arrivalBurst(particles: Particles, seat: number, x: number, y: number): void {
  particles.emit(GLOW, seatTint(seat), x, y, 5);
  particles.emit(BLAST_RING, seatTint(seat), x, y, 3.5);
  for (let index = 0; index < 10; index++) particles.emit(SPARK, WHITE, x, y, 0.8, (index / 10) * TURN, 12);
}

/** One piece of confetti, somewhere above (x, y). */
export function dropConfetti(particles: Particles, x: number, y: number): void {
  const heading = -Math.PI / 2 + randFloatSpread(0.7);
  particles.emit(
    CONFETTI,
    seatTint(randInt(0, 7)),
    x + randFloatSpread(10),
    y,
    0.11,
    heading,
    randFloat(1.2, 2),
  );
}
