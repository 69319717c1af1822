import type { CanvasRegion, Point } from "trifulca/client";

/** How a handful of small squares flies. Speeds are units a second. */
export interface Spray {
  readonly count: number;
  readonly size: number;
  readonly seconds: number;
  readonly speedX: number;
  readonly speedY: number;
  /** Added to every upward speed. */
  readonly lift?: number;
  readonly gravity?: number;
  /** They start where they would have ended, and gather. */
  readonly inward?: boolean;
}

export const SPRAYS = {
  step: { count: 1, size: 0.13, seconds: 0.35, speedX: 0.8, speedY: 0.3, lift: 0.9 },
  dust: { count: 8, size: 0.16, seconds: 0.45, speedX: 4.5, speedY: 0.6, lift: 0.9 },
  shatter: { count: 26, size: 0.28, seconds: 0.9, speedX: 8, speedY: 8, lift: 5, gravity: 18 },
  gather: { count: 16, size: 0.2, seconds: 0.3, speedX: 9, speedY: 9, inward: true },
  sparkle: { count: 18, size: 0.15, seconds: 0.9, speedX: 4, speedY: 4, lift: 2.5 },
  confetti: { count: 50, size: 0.22, seconds: 1.8, speedX: 8, speedY: 7, lift: 8, gravity: 9 },
} satisfies Record<string, Spray>;

interface Particle extends Point {
  readonly spray: Spray;
  readonly colour: string;
  readonly speedX: number;
  readonly speedY: number;
  readonly seconds: number;
  age: number;
}

const MOST_PARTICLES = 600;
const DRAG_PER_SECOND = 2.5;

/** Dust, shards and sparks. Each one's place is a function of its age, so any frame rate gives the same flight. */
export class Particles {
  private all: Particle[] = [];

  add(spray: Spray, { x, y }: Point, colour: string): void {
    for (let count = 0; count < spray.count && this.all.length < MOST_PARTICLES; count++) {
      const [turn, strength] = [Math.random() * 2 * Math.PI, 0.35 + 0.65 * Math.random()];
      const speedX = Math.cos(turn) * strength * spray.speedX;
      const speedY = Math.sin(turn) * strength * spray.speedY + (spray.lift ?? 0);
      this.all.push({
        spray,
        colour,
        x,
        y,
        speedX,
        speedY,
        seconds: spray.seconds * (0.6 + 0.4 * Math.random()),
        age: 0,
      });
    }
  }

  advance(seconds: number): void {
    for (const particle of this.all) particle.age += seconds;
    this.all = this.all.filter(({ age, seconds }) => age < seconds);
  }

  paint(pen: CanvasRenderingContext2D, region: CanvasRegion): void {
    for (const particle of this.all) {
      const { spray, seconds } = particle;
      if (!region.reaches(particle, 6)) continue;
      const age = spray.inward ? seconds - particle.age : particle.age;
      const flown = (1 - Math.exp(-DRAG_PER_SECOND * age)) / DRAG_PER_SECOND;
      const size = spray.size * (1 - (age / seconds) ** 2);
      const x = particle.x + particle.speedX * flown;
      const y = particle.y + particle.speedY * flown - ((spray.gravity ?? 0) * age * age) / 2;
      pen.fillStyle = particle.colour;
      pen.fillRect(x - size / 2, y - size / 2, size, size);
    }
  }
}
