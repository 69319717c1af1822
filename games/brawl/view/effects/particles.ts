import type { Color } from "three";
import type { Shape } from "./shapes.ts";
import type { Sprite, Sprites } from "./sprites.ts";

/** How one kind of particle lives. Sizes are multiples of the size that it is emitted with. */
export interface Style {
  readonly shape: Shape;
  readonly seconds: number;
  /** Its size at birth and at death. Most of the change comes early. */
  readonly from: number;
  readonly to: number;
  /** Its width as a share of its length, at birth and at death. */
  readonly slim?: readonly [number, number];
  readonly opacity?: number;
  /** As a sprite's. */
  readonly shine?: number;
  /** Whether it turns to point the way that it flies. */
  readonly steers?: boolean;
  /** The rate at which it loses speed, per second. */
  readonly drag?: number;
  /** Metres a second, each second, upward. */
  readonly lift?: number;
  /** Radians a second. */
  readonly spin?: number;
  /** Where it is drawn, if not in front of the fighters. */
  readonly z?: number;
}

interface Particle extends Sprite {
  style: Style;
  size: number;
  vx: number;
  vy: number;
  ageSeconds: number;
  /** The opacity of one that lasts a single frame. */
  stamped: number | undefined;
}

/** Just clear of a fighter's nose. */
const FRONT_Z = 0.9;
const MOST_PARTICLES = 1024;
const ROUND = [1, 1] as const;

/** Sprites that fly and fade by themselves. The dead are reused. */
export class Particles {
  private readonly living: Particle[] = [];
  private readonly dead: Particle[] = [];

  /** It points toward `angle`, and flies that way at `speed` metres a second. */
  emit(style: Style, colour: Color, x: number, y: number, size: number, angle = 0, speed = 0): void {
    if (this.living.length < MOST_PARTICLES) this.place(style, colour, x, y, size, angle, speed);
  }

  private place(
    style: Style,
    colour: Color,
    x: number,
    y: number,
    size: number,
    angle: number,
    speed: number,
  ): Particle {
    const particle = this.dead.pop() ?? blank(style, colour);
    particle.style = style;
    particle.shape = style.shape;
    particle.colour = colour;
    particle.shine = style.shine ?? 0;
    particle.x = x;
    particle.y = y;
    particle.z = style.z ?? FRONT_Z;
    particle.size = size;
    particle.angle = angle;
    particle.vx = Math.cos(angle) * speed;
    particle.vy = Math.sin(angle) * speed;
    particle.ageSeconds = 0;
    particle.stamped = undefined;
    this.living.push(particle);
    return particle;
  }

  /** Shows a particle for this frame only, as it is at birth. It is for what follows from the state. */
  stamp(style: Style, colour: Color, x: number, y: number, size: number, angle = 0, opacity = 1): void {
    this.place(style, colour, x, y, size, angle, 0).stamped = opacity;
  }

  clear(): void {
    this.dead.push(...this.living.splice(0));
  }

  /** Draws before it ages, so that even the briefest is seen once on a slow machine. */
  draw(sprites: Sprites, deltaSeconds: number): void {
    let kept = 0;
    for (const particle of this.living) {
      shape(particle);
      sprites.add(particle);
      move(particle, deltaSeconds);
      if (particle.stamped === undefined && particle.ageSeconds < particle.style.seconds)
        this.living[kept++] = particle;
      else this.dead.push(particle);
    }
    this.living.length = kept;
  }
}

function blank(style: Style, colour: Color): Particle {
  const sprite = {
    shape: style.shape,
    colour,
    opacity: 0,
    shine: 0,
    x: 0,
    y: 0,
    z: 0,
    angle: 0,
    length: 0,
    width: 0,
  };
  return { ...sprite, style, size: 0, vx: 0, vy: 0, ageSeconds: 0, stamped: undefined };
}

function shape(particle: Particle): void {
  const { seconds, from, to, slim = ROUND, opacity = 1 } = particle.style;
  const age = particle.ageSeconds / seconds;
  particle.length = particle.size * (to + (from - to) * (1 - age) ** 3);
  particle.width = particle.length * (slim[0] + (slim[1] - slim[0]) * age);
  particle.opacity = opacity * (particle.stamped ?? Math.min(1, (1 - age) * 2));
}

function move(particle: Particle, seconds: number): void {
  const { drag = 0, lift = 0, spin = 0 } = particle.style;
  const kept = Math.exp(-drag * seconds);
  const travel = drag === 0 ? seconds : (1 - kept) / drag;
  particle.x += particle.vx * travel;
  particle.y += particle.vy * travel;
  particle.vx *= kept;
  particle.vy = particle.vy * kept + lift * travel;
  particle.angle = particle.style.steers
    ? Math.atan2(particle.vy, particle.vx)
    : particle.angle + spin * seconds;
  particle.ageSeconds += seconds;
}
