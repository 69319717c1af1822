import { blendStates, type Moment } from "../sim/blend.ts";
import type { Schema } from "../sim/schema.ts";
import { State } from "../sim/state.ts";
import { TICK_MS, TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import { AFTER_EXTRAPOLATION, Smoothing } from "./smoothing.ts";
import { StateHistory } from "./state-history.ts";

/** A gap this much longer than the game's own is an outage, and says nothing about the next one. */
const OUTAGE_TICKS = 30;
/** For each tick that passes the delay gives back this much: a tick every two seconds. */
const SHRINK = 1 / 120;
const SPARE_TICKS = 0.5;
/** Playback runs this much fast or slow at most while the delay changes. */
const STEERING = 0.2;
/** After a fifth of a second a guess is more likely wrong than right, and things stand still. */
const EXTRAPOLATION_TICKS = 12;

/**
 * Shows the recent past, far enough back that there is nearly always a snapshot on either side.
 * When there is not, it carries motion on for a moment, and eases back once snapshots return.
 */
export class Interpolation {
  /** How far behind the arriving snapshots the view is. It grows at once, and shrinks slowly. */
  delayTicks: number;
  /** The tick that was last shown, with its fraction. */
  time = Number.NEGATIVE_INFINITY;
  readonly smoothing = new Smoothing(AFTER_EXTRAPOLATION);
  private readonly history: StateHistory;
  private readonly longestDelayTicks: number;
  private readonly guessed: State<Float64Array>;
  private readonly corrected: State<Float64Array>;
  private shownAtMs = 0;

  constructor(schema: Schema, snapshotRate: number, cushionMs: number) {
    this.history = new StateHistory(schema);
    this.delayTicks = TICKS_PER_SECOND / snapshotRate + SPARE_TICKS + cushionMs / TICK_MS;
    this.longestDelayTicks = this.delayTicks + OUTAGE_TICKS;
    this.guessed = State.fractional(schema);
    this.corrected = State.fractional(schema);
  }

  /** `heardTick` is the host's tick that would be arriving now on a link with no jitter. */
  add(snapshot: State, heardTick: number): void {
    const { history } = this;
    const { newest } = history;
    if (newest) {
      const needed = heardTick - newest.tick + SPARE_TICKS;
      const shrunk = Math.max(
        this.longestDelayTicks - OUTAGE_TICKS,
        this.delayTicks - (snapshot.tick - newest.tick) * SHRINK,
      );
      this.delayTicks = needed > this.longestDelayTicks ? shrunk : Math.max(needed, shrunk);
    }
    const guess = newest && this.time > newest.tick ? this.momentAt(this.time) : undefined;
    if (guess) blendStates(this.guessed, guess);
    history.save(snapshot);
    const truth = guess && this.momentAt(this.time);
    if (truth) {
      blendStates(this.corrected, truth);
      this.smoothing.correct(this.guessed, this.corrected, this.shownAtMs);
    }
    const oldestNeeded = history.atOrBefore(snapshot.tick - this.longestDelayTicks - OUTAGE_TICKS);
    if (oldestNeeded) history.dropBefore(oldestNeeded.tick);
  }

  /** What to draw at `nowMs`. Once the match has `ended`, there is nothing past the newest snapshot. */
  moment(heardTick: number, nowMs: number, ended: boolean): Moment | undefined {
    const target = heardTick - this.delayTicks;
    const elapsed = Math.max(0, nowMs - this.shownAtMs) / TICK_MS;
    const behind = target - this.time - elapsed;
    this.shownAtMs = nowMs;
    if (Math.abs(behind) > OUTAGE_TICKS) this.time = target;
    else this.time += elapsed * (1 + STEERING * Math.max(-1, Math.min(1, behind / 2)));
    return this.momentAt(ended ? Math.min(this.time, this.history.newest?.tick ?? 0) : this.time);
  }

  momentAt(time: number): Moment | undefined {
    const { history } = this;
    const base = history.atOrBefore(time) ?? history.after(time);
    if (!base) return undefined;
    const later = history.after(base.tick);
    const other = later ?? history.atOrBefore(base.tick - 1);
    const ticks = Math.max(0, later ? time - base.tick : Math.min(time - base.tick, EXTRAPOLATION_TICKS));
    return { base, other, weight: other ? ticks / (other.tick - base.tick) : 0 };
  }
}
