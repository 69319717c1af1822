import type { Schema } from "../sim/schema.ts";
import type { State } from "../sim/state.ts";
import { TICK_MS, TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import type { Moment } from "./scene.ts";
import { StateHistory } from "./state-history.ts";

const LONGEST_DELAY_TICKS = TICKS_PER_SECOND + 10;
/** The delay gives back this much for each tick that passes: a tick every two seconds. */
const SHRINK = 1 / 120;
const SPARE_TICKS = 0.5;
/** Playback runs this much fast or slow at most while the delay changes. */
const STEERING = 0.2;

/** Shows the recent past, far enough back that there is nearly always a snapshot on either side. */
export class Interpolation {
  /** How far behind the arriving snapshots the view is. It grows at once, and shrinks slowly. */
  delayTicks: number;
  private readonly history: StateHistory;
  private time: number | undefined;
  private shownAtMs = 0;

  constructor(schema: Schema, snapshotRate: number) {
    this.history = new StateHistory(schema);
    this.delayTicks = TICKS_PER_SECOND / snapshotRate + SPARE_TICKS;
  }

  /** `heardTick` is the host's tick that would be arriving now on a link with no jitter. */
  add(snapshot: State, heardTick: number): void {
    const { newest } = this.history;
    if (newest) {
      const needed = heardTick - newest.tick + SPARE_TICKS;
      const shrunk = this.delayTicks - (snapshot.tick - newest.tick) * SHRINK;
      // An outage is not jitter, and says nothing about the next gap.
      this.delayTicks = needed > LONGEST_DELAY_TICKS ? shrunk : Math.max(needed, shrunk);
    }
    this.history.save(snapshot);
    const oldestNeeded = this.history.atOrBefore(snapshot.tick - LONGEST_DELAY_TICKS);
    if (oldestNeeded) this.history.dropBefore(oldestNeeded.tick);
  }

  moment(heardTick: number, nowMs: number): Moment | undefined {
    const target = heardTick - this.delayTicks;
    const elapsed = Math.max(0, nowMs - this.shownAtMs) / TICK_MS;
    const behind = target - (this.time ?? Number.NEGATIVE_INFINITY) - elapsed;
    this.shownAtMs = nowMs;
    this.time =
      Math.abs(behind) > LONGEST_DELAY_TICKS / 2
        ? target
        : target - behind + elapsed * STEERING * Math.max(-1, Math.min(1, behind / 2));

    const base = this.history.atOrBefore(this.time);
    const other = this.history.after(this.time);
    if (!base || !other) {
      const only = base ?? other;
      return only && { base: only, other: undefined, weight: 0 };
    }
    return { base, other, weight: (this.time - base.tick) / (other.tick - base.tick) };
  }
}
