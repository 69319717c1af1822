/** Follows a route, by rehearsing a few moves and making the one that safely gains the most ground. */
import { math, type Random } from "trifulca";
import { HEIGHT } from "../choices.ts";
import type { Point } from "../level/level.ts";
import { type Ghost, IDLE, type Keys, type Rehearsal } from "./rehearsal.ts";

/** Run for `lead` ticks, then hold jump for `hold`; steer for `steer` ticks after the lead, and last at least `least`. */
interface Move {
  readonly lead: number;
  readonly hold: number;
  readonly steer: number;
  readonly least: number;
}

const EVER = 1000;
const RUN: Move = { lead: 0, hold: 0, steer: EVER, least: 10 };
const WAIT: Move = { ...RUN, steer: 0 };
const LEAP: Move = { ...RUN, hold: 24 };
const OTHER_MOVES: readonly Move[] = [
  { ...RUN, steer: 4, least: 4 },
  { ...RUN, steer: 16 },
  ...[0, 5, 10].flatMap((lead) =>
    [24, 9, 2].flatMap((hold) => [EVER, 29, 20, 10].map((steer) => ({ lead, hold, steer, least: lead + 2 }))),
  ),
];
const LONGEST_MOVE = 120;
/** A move is safe if the block could then stand still for this long. */
const SAFETY_TICKS = 16;
/** In units a tick: two thirds of a full run. */
const GOOD_PACE = 0.1;

interface Outcome {
  readonly keys: Keys[];
  /** Ground gained a tick. For a deadly move it is far below 0, and the lower the sooner it kills. */
  readonly pace: number;
}

export class Pilot {
  /** The index of the place that it is making for. */
  next = 0;
  private readonly route: readonly Point[];
  /** The route's length up to each place. */
  private readonly lengths: number[] = [];

  constructor(route: readonly Point[]) {
    this.route = route;
    for (const [index, { x, y }] of route.entries()) {
      const before = route[index - 1] ?? { x, y };
      this.lengths.push((this.lengths[index - 1] ?? 0) + math.hypot(x - before.x, y - before.y));
    }
  }

  get isDone(): boolean {
    return this.next >= this.route.length;
  }

  /** Takes the route up at its nearest place, as after a death. */
  resume({ x, y }: Point): void {
    const distances = this.route.map((place) => math.hypot(place.x - x, 3 * (place.y + HEIGHT / 2 - y)));
    this.next = distances.indexOf(Math.min(...distances));
  }

  /** Call it every tick. After a fall, it goes back to the last place that is no higher than the block. */
  track(centre: Point, grounded: boolean): void {
    this.next = this.advanced(this.next, centre);
    const isAbove = (index: number, by: number): boolean =>
      (this.route[index]?.y ?? -Infinity) > centre.y + by;
    while (grounded && isAbove(this.next, 2.5) && isAbove(this.next - 1, 0.5)) this.next--;
  }

  /** What to hold, tick by tick, from `from` on. `tries` is how many of the less usual moves it considers. */
  plan(rehearsal: Rehearsal, from: Ghost, next: number, random: Random, tries: number): Keys[] {
    const attempt = (move: Move): Outcome => this.attempt(rehearsal, from, next, move);
    let best = attempt(RUN);
    const isThorough = tries >= OTHER_MOVES.length;
    if (best.pace >= GOOD_PACE && !isThorough) return best.keys;
    const waiting = attempt(WAIT);
    // A move must beat waiting clearly, or the block would fidget at an edge until it fell.
    if (best.pace < waiting.pace + 0.005) best = { ...waiting, pace: waiting.pace + 0.005 };
    const count = isThorough || best.pace < -1 ? OTHER_MOVES.length : tries;
    const first = random.int(0, OTHER_MOVES.length - 1);
    for (let index = -1; index < count && (isThorough || best.pace < GOOD_PACE); index++) {
      const outcome = attempt((index >= 0 && OTHER_MOVES[(first + index * 7) % OTHER_MOVES.length]) || LEAP);
      if (outcome.pace > best.pace) best = outcome;
    }
    return best.keys;
  }

  /** The index after `next` if the block is at that place, and else `next`. */
  advanced(next: number, { x, y }: Point): number {
    const place = this.route[next];
    return place && Math.abs(place.x - x) < 0.5 && Math.abs(place.y + HEIGHT / 2 - y) < 0.4 ? next + 1 : next;
  }

  private attempt(
    rehearsal: Rehearsal,
    from: Ghost,
    firstNext: number,
    { lead, hold, steer, least }: Move,
  ): Outcome {
    const ghost = { ...from };
    const keys: Keys[] = [];
    // A button that is still held must come up before it can go down.
    const jumpAt = Math.max(lead, from.heldJump ? 1 : 0);
    let next = firstNext;
    while (!ghost.isDead && keys.length < LONGEST_MOVE && (keys.length < least || !ghost.grounded)) {
      const tick = keys.length;
      const held = {
        tilt: tick < lead + steer ? this.tiltToward(next, ghost) : 0,
        jump: tick >= jumpAt && tick < jumpAt + hold,
      };
      keys.push(held);
      rehearsal.step(ghost, held);
      next = this.advanced(next, ghost);
    }
    const pace = (this.progress(next, ghost) - this.progress(firstNext, from)) / keys.length;
    for (let tick = 0; tick < SAFETY_TICKS && !ghost.isDead; tick++) rehearsal.step(ghost, IDLE);
    if (ghost.isDead) return { keys, pace: ghost.ticks - from.ticks - EVER };
    // Nearer as the crow flies is no gain from the floor below.
    const lowest = Math.min(
      from.y - HEIGHT / 2,
      this.route[next]?.y ?? -Infinity,
      this.route[next - 1]?.y ?? Infinity,
    );
    return { keys, pace: ghost.y < lowest - 1 ? -0.5 : pace };
  }

  private tiltToward(next: number, { x, vx }: Ghost): number {
    const left = (this.route[next]?.x ?? x) - x - (vx * Math.abs(vx)) / 160;
    return Math.abs(left) < 0.15 ? 0 : Math.sign(left);
  }

  private progress(next: number, { x, y }: Point): number {
    const place = this.route[next];
    if (!place) return (this.lengths.at(-1) ?? 0) + 1;
    return (this.lengths[next] ?? 0) - math.hypot(place.x - x, place.y + HEIGHT / 2 - y);
  }
}
