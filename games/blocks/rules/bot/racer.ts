import { type Random, Riding, TICKS_PER_SECOND } from "trifulca";
import { Movable, Position } from "trifulca/flat";
import { Block } from "../components.ts";
import type { Point } from "../level/level.ts";
import { type BlocksPlayer, type BlocksView, blockOf } from "../world.ts";
import { Hands, type Held } from "./hands.ts";
import { Pilot } from "./pilot.ts";
import { IDLE, type Keys, Rehearsal } from "./rehearsal.ts";

/** With no new place reached in this time, it goes back to its checkpoint. */
const PATIENCE_TICKS = 20 * TICKS_PER_SECOND;
/** Up to this many players, every bot thinks as often as it needs to. Past it they share that much thought. */
const CROWD = 12;

/** Plays a level along a route. */
export class Racer {
  readonly pilot: Pilot;
  private readonly hands = new Hands();
  private readonly random: Random;
  private readonly tries: number;
  private plan: Keys[] = [];
  private isLost = true;
  private idleTicks = 0;

  /** With more `tries` it plays better, and costs more. */
  constructor(route: readonly Point[], random: Random, tries = 8) {
    this.pilot = new Pilot(route);
    this.random = random;
    this.tries = tries;
  }

  /** Stands still for this long, after what it has planned. */
  rest(ticks: number): void {
    for (let tick = 0; tick < ticks; tick++) this.plan.push(IDLE);
  }

  play(world: BlocksView, player: BlocksPlayer): Held {
    const { hands, pilot } = this;
    const block = blockOf(world, player);
    const body = world.find(block, Movable);
    hands.watch(player.input);
    if (!body) {
      [this.plan, this.isLost] = [[], true];
      return hands.hold(IDLE);
    }
    const centre = world.get(block, Position);
    if (this.isLost) pilot.resume(centre);
    const before = pilot.next;
    pilot.track(centre, body.grounded);
    this.idleTicks = this.isLost || pilot.next > before ? 0 : this.idleTicks + 1;
    this.isLost = false;
    if (this.idleTicks > PATIENCE_TICKS) return { ...hands.hold(IDLE), retry: this.idleTicks % 2 === 0 };
    if (this.plan.length === 0) {
      // It rehearses without other blocks, so it does not stay on one.
      const isOnAHead = world.has(world.get(block, Riding).carrier, Block);
      if (isOnAHead && hands.pending.every(({ jump }) => !jump) && !player.input.jump) {
        this.plan = [IDLE, IDLE];
        return hands.hold({ tilt: 0, jump: true }, true);
      }
      this.think(world, player);
    }
    return hands.hold(this.plan.shift() ?? IDLE);
  }

  private think(world: BlocksView, player: BlocksPlayer): void {
    const { pilot, random } = this;
    const rehearsal = new Rehearsal(world, blockOf(world, player), player.input.jump);
    const ghost = rehearsal.start;
    let { next } = pilot;
    for (const keys of this.hands.pending) {
      rehearsal.step(ghost, keys);
      next = pilot.advanced(next, ghost);
    }
    if (ghost.isDead) return;
    this.plan = pilot.plan(rehearsal, ghost, next, random, this.tries);
    const isWaiting = ghost.carrier === 0 && this.plan.every(({ tilt, jump }) => tilt === 0 && !jump);
    if (isWaiting) this.rest(random.int(0, Math.max(0, world.players.length - CROWD)));
  }
}
