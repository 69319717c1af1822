/** The particles of a blow, by its element and its outcome. */
import { Color, MathUtils } from "three";
import type { Values } from "trifulca";
import type { Hit } from "../../rules/index.ts";
import { GLOW, RING } from "./bursts.ts";
import { ELEMENT_LOOKS, SPARK } from "./elements.ts";
import type { Particles, Style } from "./particles.ts";
import { GOLD, WHITE } from "./tints.ts";

type Blow = Values<typeof Hit.fields>;

const { randFloat, randFloatSpread } = MathUtils;
const TURN = 2 * Math.PI;
const DOOM = new Color("#ff1f3d");
const INK = new Color("#1a0a24");
const STEEL = new Color("#9fd8ff");

const STAR: Style = { shape: "star", seconds: 0.16, from: 0.75, to: 1.1, shine: 0.7 };
const GLINT: Style = { shape: "twinkle", seconds: 0.26, from: 1.1, to: 0.5, spin: 2, shine: 1 };
const SLASH: Style = {
  shape: "spark",
  seconds: 0.22,
  from: 0.7,
  to: 1.2,
  slim: [0.08, 0],
  shine: 1,
  z: -0.4,
};
const CUT: Style = { ...SLASH, slim: [0.05, 0], z: 1 };
const WAVE: Style = {
  shape: "ring",
  seconds: 0.3,
  from: 0.3,
  to: 0.5,
  slim: [2.2, 2.4],
  drag: 6,
  shine: 0.6,
  z: -0.3,
};
const SHARD: Style = {
  shape: "rock",
  seconds: 0.8,
  from: 1,
  to: 0.6,
  slim: [0.5, 0.5],
  drag: 3,
  lift: -14,
  spin: 10,
  shine: 0.7,
};
const RAY: Style = { shape: "spark", seconds: 0.42, from: 0.8, to: 1.1, slim: [0.07, 0], z: -0.6 };

function spray(
  particles: Particles,
  style: Style,
  colour: Color,
  { x, y }: Blow,
  count: number,
  speed: number,
): void {
  for (let index = 0; index < count; index++) {
    const heading = ((index + Math.random()) / count) * TURN;
    particles.emit(style, colour, x, y, randFloat(0.3, 0.6), heading, speed * randFloat(0.6, 1.2));
  }
}

function landed(particles: Particles, { x, y, damage, knockback, angle, element }: Blow): void {
  const { deep, bright, shard } = ELEMENT_LOOKS[element];
  const force = Math.min(1, knockback / 160);
  const size = 0.75 + Math.min(25, damage) * 0.035 + force * 0.6;
  particles.emit(GLOW, deep, x, y, size * 2.2);
  if (force > 0.45) {
    particles.emit(SLASH, deep, x, y, size * 3.6, angle);
    particles.emit(WAVE, bright, x, y, size * 2.2, angle, 9);
  }
  if (element === "blade") particles.emit(CUT, deep, x, y, size * 2.8, angle + 1.1 + randFloatSpread(0.5));
  particles.emit(element === "blade" ? GLINT : STAR, bright, x, y, size, randFloat(0, TURN));
  for (let index = 0; index < 7 + force * 14; index++) {
    const heading = angle + randFloatSpread(index % 3 === 0 ? TURN : 1.5);
    const [length, speed] = [randFloat(0.35, 0.6 + force * 0.5), randFloat(6, 12 + force * 12)];
    particles.emit(index % 4 === 3 ? SPARK : shard, index % 2 ? bright : deep, x, y, length, heading, speed);
  }
}

/** `tint` is the victim's colour, and so its shield's. */
export function blowBurst(particles: Particles, blow: Blow, tint: Color): void {
  const { x, y, damage, outcome } = blow;
  if (outcome === "landed") landed(particles, blow);
  else if (outcome === "shield") {
    particles.emit(RING, tint, x, y, 1 + damage * 0.05);
    particles.emit(GLINT, tint, x, y, 0.9);
    spray(particles, SPARK, STEEL, blow, 6, 8);
  } else if (outcome === "shieldBreak") {
    particles.emit(GLOW, tint, x, y, 6);
    particles.emit(RING, WHITE, x, y, 4.5);
    spray(particles, SHARD, tint, blow, 22, 13);
  } else if (outcome === "armour") {
    particles.emit(RING, GOLD, x, y, 1.4);
    spray(particles, SPARK, GOLD, blow, 9, 9);
    spray(particles, ELEMENT_LOOKS.stone.shard, ELEMENT_LOOKS.stone.deep, blow, 4, 6);
  } else {
    particles.emit(GLOW, STEEL, x, y, 4);
    particles.emit(RING, WHITE, x, y, 3);
    particles.emit(GLINT, STEEL, x, y, 3.2);
    spray(particles, SPARK, WHITE, blow, 10, 14);
  }
}

/** Red and black rays behind a blow that looks sure to end a life. */
export function doomBurst(particles: Particles, { x, y, angle }: Blow): void {
  for (let index = 0; index < 14; index++) {
    const heading = angle + (index / 14) * TURN + randFloatSpread(0.3);
    const length = randFloat(2.5, 5.5);
    const [atX, atY] = [x + Math.cos(heading) * length * 0.6, y + Math.sin(heading) * length * 0.6];
    particles.emit(RAY, index % 2 ? DOOM : INK, atX, atY, length, heading + Math.PI);
  }
}
