import { Dice, TICK_SECONDS as DT } from "./dice.ts";

/** The coarsest steps that an engine may round to. */
export const HERD_PRECISION = { position: 1 / 64, heading: 1 / 256 };

/** `heading` is in turns, from 0 to 1. */
export type Animal = Record<"x" | "y" | "heading" | "hp", number>;

export interface Pasture {
  readonly count: number;
  /** The side of the square. */
  readonly metres: number;
  /** How far client N sees around animal N. Without it, everyone sees all. */
  readonly sightMetres?: number;
}

const TURN = 2 * Math.PI;

/** Animals in a square. The even ones wander at about 5 m/s, and each one's `hp` changes about every 20 s. */
export class Herd {
  readonly kind = "herd";
  tick = 0;
  readonly pasture: Pasture;
  readonly animals: readonly Animal[];
  private readonly dice: Dice;
  private readonly speeds: Float64Array;
  private readonly turnRates: Float64Array;

  constructor(pasture: Pasture, seed: number) {
    const { count, metres } = pasture;
    const dice = new Dice(seed);
    this.pasture = pasture;
    this.dice = dice;
    this.animals = Array.from({ length: count }, () => {
      return { x: dice.between(0, metres), y: dice.between(0, metres), heading: dice.next(), hp: 100 };
    });
    this.speeds = Float64Array.from(this.animals, () => dice.between(4.5, 5.5));
    this.turnRates = new Float64Array(count);
  }

  step(): void {
    const { animals, dice, speeds, turnRates } = this;
    const edge = this.pasture.metres - HERD_PRECISION.position;
    this.tick++;
    for (let id = 0, animal = animals[0]; animal; id += 2, animal = animals[id]) {
      const speed = speeds[id] ?? 0;
      let turnRate = turnRates[id] ?? 0;
      turnRate += -turnRate * DT + (dice.next() - 0.5) * 0.07;
      turnRates[id] = turnRate;
      let heading = animal.heading + turnRate * DT;
      const x = animal.x + Math.cos(heading * TURN) * speed * DT;
      const y = animal.y + Math.sin(heading * TURN) * speed * DT;
      if (x < 0 || x > edge) heading = 0.5 - heading;
      else animal.x = x;
      if (y < 0 || y > edge) heading = -heading;
      else animal.y = y;
      animal.heading = heading - Math.floor(heading);
    }
    for (let left = Math.floor((animals.length / 20) * DT + dice.next()); left > 0; left--) {
      const animal = animals[dice.below(animals.length)];
      if (animal) animal.hp = dice.below(101);
    }
  }
}
