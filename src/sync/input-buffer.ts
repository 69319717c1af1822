import type { InputFrame } from "../sim/host-record.ts";
import { hasEdge, sameFrame } from "../sim/input-frame.ts";
import { roundLag } from "../sim/lag.ts";
import { TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import type { InputChange } from "./input-change.ts";

/** An input later than this only updates what is held: a tap that old would be a surprise. */
const LATEST_TICKS = 12;
export const EARLIEST_TICKS = TICKS_PER_SECOND;
/** No change is ever given a tick further ahead than this. */
export const FURTHEST_TICKS = EARLIEST_TICKS + LATEST_TICKS;
const SILENCE_TICKS = TICKS_PER_SECOND / 2;

/**
 * Holds one seat's inputs on the host until their tick is simulated. A change gets its tick as it is added
 * and keeps it, so what is relayed to other clients is what will be applied.
 * Packets repeat recent inputs, so `add` is idempotent. Everywhere, `nextTick` is the next to be simulated.
 */
export class InputBuffer {
  private readonly seat: number;
  private readonly rest: InputFrame;
  private readonly announce: (change: InputChange) => void;
  private readonly queue: InputChange[] = [];
  private last: InputChange;
  private lastStamp = -1;
  /** A late press drags what follows it along, so that a short hop stays short. */
  private shift = { ticks: 0, throughStamp: -1 };
  private heardAtTick = 0;
  /** What the player held when they fell silent. */
  private suspended: InputFrame | undefined;
  private isInherited = false;

  constructor(seat: number, rest: InputFrame, announce: (change: InputChange) => void) {
    this.seat = seat;
    this.rest = rest;
    this.announce = announce;
    this.last = { seat, tick: -1, words: rest };
  }

  /** Call for each packet from the player, before adding its changes. The next may take `graceTicks` longer than usual. */
  hear(nextTick: number, graceTicks = 0): void {
    this.heardAtTick = nextTick + graceTicks;
    if (this.suspended) this.schedule(nextTick, this.suspended);
    this.suspended = undefined;
  }

  /** The player's page has started anew, with nothing held and its own count of ticks. */
  restart(nextTick: number): void {
    this.lastStamp = -1;
    this.suspended = undefined;
    if (!this.isInherited) this.schedule(nextTick, this.rest);
    this.isInherited = false;
  }

  /** The player comes from another host, holding `words`. Those outlast the start of their new session. */
  inherit(words: InputFrame, nextTick: number): void {
    this.isInherited = true;
    this.hear(nextTick);
    this.schedule(nextTick, words);
  }

  /** Gives what is held once more, for a player who was in no world to take the last changes. */
  repeat(nextTick: number): void {
    if (this.queue.length === 0) this.queue.push({ ...this.last, tick: nextTick });
  }

  /** `shownTick` is where the others were on the player's screen. It stays so however late the change is applied. */
  add(stamp: number, words: InputFrame, nextTick: number, shownTick?: number): void {
    if (stamp <= this.lastStamp || stamp > nextTick + EARLIEST_TICKS) return;
    this.lastStamp = stamp;
    if (sameFrame(words, this.last.words)) return;
    if (nextTick - stamp > LATEST_TICKS) {
      this.schedule(nextTick, words, shownTick);
      return;
    }
    const shifted = stamp + (stamp <= this.shift.throughStamp ? this.shift.ticks : 0);
    if (shifted < nextTick) this.shift = { ticks: nextTick - stamp, throughStamp: stamp + LATEST_TICKS };
    const free = this.last.tick + (hasEdge(this.last.words, words) ? 1 : 0);
    this.schedule(Math.min(Math.max(shifted, nextTick, free), nextTick + FURTHEST_TICKS), words, shownTick);
  }

  /** Adds a change that has no stamp, as in lockstep, at the first tick that is free. */
  push(words: InputFrame, nextTick: number): void {
    this.hear(nextTick);
    const free = this.last.tick + (hasEdge(this.last.words, words) ? 1 : 0);
    this.schedule(Math.min(Math.max(nextTick, free), nextTick + LATEST_TICKS), words);
  }

  /** The input that starts at `tick`, or undefined when the last one goes on. */
  take(tick: number): InputChange | undefined {
    if (tick - this.heardAtTick > SILENCE_TICKS && this.suspended === undefined) {
      this.suspended = this.last.words;
      this.schedule(tick, this.rest);
    }
    let change: InputChange | undefined;
    while (this.queue[0] && this.queue[0].tick <= tick) change = this.queue.shift();
    return change;
  }

  private schedule(tick: number, words: InputFrame, shownTick?: number): void {
    if (sameFrame(words, this.last.words)) return;
    const change = { seat: this.seat, tick: Math.max(tick, this.last.tick), words };
    this.last = shownTick === undefined ? change : { ...change, lagTicks: roundLag(change.tick - shownTick) };
    this.queue.push(this.last);
    this.announce(this.last);
  }
}
