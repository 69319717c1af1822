/** The particles of things that happen once, blows apart. */
import { Color, MathUtils } from "three";
import type { Values } from "trifulca";
import type { Bounce, Crumble, Cue, Knock } from "../../rules/index.ts";
import type { Box } from "../camera/framing.ts";
import { ELEMENT_LOOKS, ROCK, SPARK } from "./elements.ts";
import type { Particles, Style } from "./particles.ts";
import { DUST, GOLD, seatTint, WHITE } from "./tints.ts";

const { randFloat, randFloatSpread, randInt } = MathUtils;
const TURN = 2 * Math.PI;
const UP = Math.PI / 2;
const WOOD = new Color("#d89a55");

export const GLOW: Style = {
  shape: "glow",
  seconds: 0.22,
  from: 1,
  to: 1.3,
  opacity: 0.45,
  shine: 1,
  z: -0.4,
};
export const RING: Style = { shape: "ring", seconds: 0.26, from: 0.35, to: 1, shine: 0.6, z: -0.3 };
const BEAM: Style = { shape: "beam", seconds: 0.85, from: 0.6, to: 1, slim: [0.3, 0.06], shine: 0.8, z: 2 };
const BLAST_RING: Style = { shape: "ring", seconds: 0.6, from: 0.2, to: 1, shine: 1, z: 2 };
const EMBER: Style = { shape: "twinkle", seconds: 1, from: 1, to: 0.4, drag: 3, spin: 4, shine: 1, z: 2 };
const CONFETTI: Style = { shape: "chip", seconds: 4.5, from: 1, to: 1, slim: [0.7, 0.3], spin: 5 };
const SPLINTER: Style = {
  shape: "chip",
  seconds: 0.55,
  from: 1,
  to: 0.8,
  slim: [0.22, 0.22],
  drag: 2,
  lift: -26,
  spin: 14,
};
/** Dust rises behind the fighters, so that a crowd is not lost in it. */
const PUFF: Style = {
  shape: "puff",
  seconds: 0.36,
  from: 0.5,
  to: 1,
  opacity: 0.6,
  drag: 6,
  lift: 2.5,
  z: -0.5,
};
const CLOUD: Style = { ...PUFF, seconds: 0.5, opacity: 0.4, drag: 4, z: -0.9 };

/** A column of a side's colour from (x, y) toward `angle`, `reach` metres long. */
export function knockoutBurst(
  particles: Particles,
  side: number,
  x: number,
  y: number,
  angle: number,
  reach: number,
): void {
  const colour = seatTint(side);
  particles.emit(GLOW, colour, x, y, reach);
  for (const spread of [-0.56, 0.56, -0.36, 0.36, -0.18, 0.18, 0]) {
    const length = reach * (1.15 - Math.abs(spread)) * randFloat(0.85, 1.15);
    const heading = angle + spread;
    const middleX = x + Math.cos(heading) * length * 0.38;
    const middleY = y + Math.sin(heading) * length * 0.38;
    particles.emit(BEAM, Math.abs(spread) === 0.36 ? GOLD : colour, middleX, middleY, length, heading);
  }
  particles.emit(BLAST_RING, colour, x, y, reach * 0.6);
  for (let index = 0; index < 30; index++) {
    const [heading, speed] = [angle + randFloatSpread(1.7), reach * randFloat(0.6, 2.8)];
    particles.emit(EMBER, index % 2 ? colour : GOLD, x, y, randFloat(0.5, 1.2), heading, speed);
  }
}

/** Dust that flies along a surface toward `angle`. `strength` is about 1 for a landing. */
export function dustBurst(particles: Particles, x: number, y: number, angle: number, strength: number): void {
  for (let index = 0; index < 3; index++) {
    const speed = strength * (2 + index * 1.8);
    const size = strength * randFloat(0.4, 0.62) * (1 - index * 0.15);
    particles.emit(PUFF, DUST, x, y + 0.1, size, angle + randFloatSpread(0.4), speed);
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

export function crumbleBurst(particles: Particles, { x, y, radius }: Values<typeof Crumble.fields>): void {
  const { deep, bright } = ELEMENT_LOOKS.stone;
  for (let index = 0; index < 4; index++) {
    const [size, heading] = [radius * randFloat(0.6, 0.9), UP + randFloatSpread(2.4)];
    particles.emit(
      CLOUD,
      index % 2 ? bright : DUST,
      x + randFloatSpread(radius),
      y + 0.2,
      size,
      heading,
      randFloat(2, 6),
    );
  }
  for (let index = 0; index < Math.min(20, 4 + radius * 6); index++) {
    const [size, heading] = [randFloat(0.3, 0.8), UP + randFloatSpread(2.2)];
    particles.emit(
      ROCK,
      index % 3 ? deep : bright,
      x + randFloatSpread(radius * 1.5),
      y,
      size,
      heading,
      randFloat(9, 19),
    );
  }
}

export function knockBurst(particles: Particles, { x, y, speed }: Values<typeof Knock.fields>): void {
  particles.emit(PUFF, DUST, x, y, 0.5 + Math.min(0.6, speed / 25), UP, 1);
  for (let index = 0; index < Math.min(12, speed * 0.7 - 2); index++) {
    particles.emit(SPLINTER, WOOD, x, y, randFloat(0.16, 0.38), UP + randFloatSpread(3.4), randFloat(4, 10));
  }
}

export function cueBurst(particles: Particles, { x, y, element, size }: Values<typeof Cue.fields>): void {
  const { deep, bright, shard, glows, drift } = ELEMENT_LOOKS[element];
  if (glows) particles.emit(GLOW, deep, x, y, size * 1.7);
  particles.emit(RING, bright, x, y, size * 1.1);
  for (let index = 0; index < 4 + size * 5; index++) {
    const heading = drift === undefined ? randFloat(0, TURN) : drift + randFloatSpread(3.6);
    const length = randFloat(0.3, 0.5) + size * 0.14;
    particles.emit(shard, index % 2 ? deep : bright, x, y, length, heading, 2 + size * randFloat(1.5, 4));
  }
}

/** A fighter drops in with its middle at (x, y). */
export function arrivalBurst(particles: Particles, side: number, x: number, y: number): void {
  particles.emit(GLOW, seatTint(side), x, y, 5);
  particles.emit(BLAST_RING, seatTint(side), x, y, 3.5);
  for (let index = 0; index < 10; index++) particles.emit(SPARK, WHITE, x, y, 0.8, (index / 10) * TURN, 12);
}

/** One piece of confetti, somewhere along the top of `box`. */
export function dropConfetti(particles: Particles, { left, right, top }: Readonly<Box>): void {
  const heading = -UP + randFloatSpread(0.7);
  particles.emit(
    CONFETTI,
    seatTint(randInt(0, 7)),
    randFloat(left, right),
    top,
    0.11,
    heading,
    randFloat(1.2, 2),
  );
}
