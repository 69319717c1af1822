import { Dice, TICK_SECONDS as DT, TICKS_PER_SECOND } from "./dice.ts";

export const ANIMATIONS = [
  ...["idle", "walk", "run", "turn", "jump", "fall", "land", "crouch"],
  ...["jab", "kick", "uppercut", "sweep", "block", "dodge", "hurt", "taunt"],
];
/** The coarsest steps that an engine may round to, and the most that a part of a quaternion may be off. */
export const ARENA_PRECISION = { position: 1 / 256, velocity: 1 / 64, rotation: 0.002 };

/** `anim` indexes `ANIMATIONS`. */
export type Fighter = Record<"x" | "y" | "vx" | "vy" | "anim" | "animStart" | "damage" | "lives", number> & {
  facing: boolean;
};
export type Crate = Record<"x" | "y" | "z" | "qx" | "qy" | "qz" | "qw", number>;
type Flight = Record<"ticksLeft" | "wx" | "wy" | "wz" | "vx" | "vy" | "vz", number>;

const GRAVITY = 30;
const RUN_SPEED = 9;
const RUN_GAIN = 40 * DT;
const JUMP_SPEED = 14;
const HALF_STAGE = 30;
const KICK_EVERY_TICKS = 2 * TICKS_PER_SECOND;
const FLIGHT_TICKS = 1.5 * TICKS_PER_SECOND;
const CRATE_REST_Y = 0.5;

const within = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

/** Four fighters who run, jump and are hit, among 13 crates of which one is kicked about every two seconds. */
export class Arena {
  readonly kind = "arena";
  tick = 0;
  readonly fighters: readonly Fighter[];
  readonly crates: readonly Crate[];
  private readonly dice: Dice;
  private kickTick: number;
  private kicked: Crate | undefined;
  private flight: Flight | undefined;

  constructor(seed: number) {
    const dice = new Dice(seed);
    this.dice = dice;
    this.fighters = [-15, -5, 5, 15].map((x) => {
      return { x, y: 0, vx: 0, vy: 0, facing: x < 0, anim: 0, animStart: 0, damage: 0, lives: 3 };
    });
    this.crates = Array.from({ length: 13 }, () => {
      const x = dice.between(-HALF_STAGE, HALF_STAGE);
      return { x, y: CRATE_REST_Y, z: dice.between(-2, 2), qx: 0, qy: 0, qz: 0, qw: 1 };
    });
    this.kickTick = 1 + dice.below(KICK_EVERY_TICKS);
  }

  step(): void {
    this.tick++;
    for (const fighter of this.fighters) this.move(fighter);
    if (this.tick === this.kickTick) this.kick();
    if (this.kicked && this.flight && this.flight.ticksLeft > 0) tumble(this.kicked, this.flight);
  }

  private move(fighter: Fighter): void {
    const { dice } = this;
    if (dice.happens(1)) fighter.facing = !fighter.facing;
    if (Math.abs(fighter.x) > HALF_STAGE) fighter.facing = fighter.x < 0;
    fighter.vx += within((fighter.facing ? RUN_SPEED : -RUN_SPEED) - fighter.vx, RUN_GAIN);
    if (fighter.y === 0 && dice.happens(1)) fighter.vy = JUMP_SPEED;
    if (dice.happens(0.5)) this.hit(fighter);

    fighter.vy -= GRAVITY * DT;
    fighter.x = within(fighter.x + fighter.vx * DT, 64);
    fighter.y = Math.min(fighter.y + fighter.vy * DT, 64);
    if (fighter.y <= 0) fighter.y = fighter.vy = 0;

    if (!dice.happens(3)) return;
    fighter.anim = (fighter.anim + 1 + dice.below(ANIMATIONS.length - 1)) % ANIMATIONS.length;
    fighter.animStart = this.tick;
  }

  private hit(fighter: Fighter): void {
    fighter.damage += 3 + this.dice.below(15);
    fighter.vx = this.dice.between(-20, 20);
    fighter.vy = this.dice.between(4, 12);
    if (fighter.damage <= 150) return;
    fighter.damage = 0;
    fighter.lives = (fighter.lives + 3) % 4;
  }

  private kick(): void {
    const { dice } = this;
    this.kicked = this.crates[dice.below(this.crates.length)];
    this.flight = {
      ticksLeft: FLIGHT_TICKS,
      wx: dice.between(-8, 8),
      wy: dice.between(-8, 8),
      wz: dice.between(-8, 8),
      vx: ((this.kicked?.x ?? 0) > 0 ? -1 : 1) * dice.between(3, 8),
      vy: dice.between(8, 11),
      vz: dice.between(-1, 1),
    };
    this.kickTick += KICK_EVERY_TICKS - 24 + dice.below(49);
  }
}

function tumble(crate: Crate, flight: Flight): void {
  flight.vy -= GRAVITY * DT;
  crate.x += flight.vx * DT;
  crate.y += flight.vy * DT;
  crate.z = within(crate.z + flight.vz * DT, 8);
  if (crate.y < CRATE_REST_Y) {
    crate.y = CRATE_REST_Y;
    flight.vy *= -0.55;
    for (const slowed of ["vx", "vz", "wx", "wy", "wz"] as const) flight[slowed] *= 0.7;
  }
  const { qx, qy, qz, qw } = crate;
  const { wx, wy, wz } = flight;
  const x = qx + (DT / 2) * (wx * qw + wy * qz - wz * qy);
  const y = qy + (DT / 2) * (wy * qw + wz * qx - wx * qz);
  const z = qz + (DT / 2) * (wz * qw + wx * qy - wy * qx);
  const w = qw - (DT / 2) * (wx * qx + wy * qy + wz * qz);
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  crate.qx = x / length;
  crate.qy = y / length;
  crate.qz = z / length;
  crate.qw = w / length;
  if (--flight.ticksLeft === 0) crate.y = CRATE_REST_Y;
}
