import { type Moment, timeOf } from "../sim/blend.ts";
import { Collage, type Lift, NO_LIFT, type Ownership } from "../sim/collage.ts";
import { META, type Schema } from "../sim/schema.ts";
import { State } from "../sim/state.ts";
import type { Interpolation } from "./interpolation.ts";
import { PerceptionFilter } from "./perception-filter.ts";
import type { Prediction } from "./prediction.ts";
import { AFTER_EXTRAPOLATION, AFTER_ROLLBACK, Smoothing } from "./smoothing.ts";

/** The times of one frame. `revision` differs once a snapshot or a rollback may have changed what they show. */
interface Exposure {
  readonly past: number;
  readonly present: number;
  readonly revision: number;
  readonly atMs: number;
}

/**
 * What a client that predicts its own entities draws: those in the present, others in the recent past, and
 * passive ones between the two. Whenever news changes what the last frame should have been, the difference is eased in.
 */
export class OwnPicture {
  readonly state: State<Float64Array>;
  time = 0;
  private readonly prediction: Prediction;
  private readonly interpolation: Interpolation;
  private readonly collage: Collage;
  private readonly filter: PerceptionFilter;
  private readonly isOwn: Ownership;
  /** The last collage, with nothing eased. */
  private readonly before: State<Float64Array>;
  private readonly corrections = new Smoothing(AFTER_ROLLBACK);
  /** A rider and its carrier may be shown at different times, so stepping on or off would be a jump. */
  private readonly steps = new Smoothing(AFTER_EXTRAPOLATION);
  private last: Exposure | undefined;

  constructor(schema: Schema, prediction: Prediction, interpolation: Interpolation) {
    const input = schema.indexOf(schema.input);
    this.prediction = prediction;
    this.interpolation = interpolation;
    this.state = State.fractional(schema);
    this.before = State.fractional(schema);
    this.collage = new Collage(schema);
    // A player's slot is their seat plus one, and only our own have input.
    this.isOwn = (state, slot) => state.has(state.metaOf(slot, META.owner), input);
    this.filter = new PerceptionFilter(this.isOwn);
  }

  timeOf(slot: number): number {
    const moment = this.collage.momentOf(slot);
    return moment ? timeOf(moment) : this.time;
  }

  /** Call the interpolation's `moment` first, for its `time`. */
  show(exposure: Exposure): void {
    const { collage, before, last, state } = this;
    if (last && last.revision !== exposure.revision && this.compose(last)) {
      this.corrections.correct(before, collage.state, last.atMs);
    }
    const lifts = collage.lifts;
    if (!this.compose(exposure, Math.max(0, exposure.present - (last?.present ?? exposure.present)))) return;
    if (last) this.easeSteps(lifts, last.atMs);
    this.last = exposure;
    this.time = exposure.present;
    before.copyFrom(collage.state);
    state.copyFrom(collage.state);
    this.corrections.apply(state, exposure.atMs);
    this.steps.apply(state, exposure.atMs);
  }

  /** Without `elapsedTicks`, it makes the last frame again from what is known now. */
  private compose(times: Exposure, elapsedTicks?: number): boolean {
    const { collage, filter } = this;
    const [past, present] = [this.interpolation.momentAt(times.past), this.momentAt(times.present)];
    if (!past || !present) return false;
    if (elapsedTicks !== undefined) filter.advance(this.state, past, present, elapsedTicks);
    collage.start(past, present, this.isOwn);
    filter.paste(collage, times.present, (time) => this.momentAt(time));
    collage.seatRiders();
    return true;
  }

  private momentAt(time: number): Moment | undefined {
    const { history } = this.prediction;
    const tick = Math.min(Math.ceil(time), history.newest?.tick ?? 0);
    const base = time >= this.prediction.confirmedTick - 1 ? history.at(tick) : undefined;
    if (!base) return this.interpolation.momentAt(time);
    return { base, other: history.at(tick - 1), weight: Math.max(0, tick - time) };
  }

  private easeSteps(liftsBefore: ReadonlyMap<number, Lift>, atMs: number): void {
    const { collage, before } = this;
    const { position } = before.schema;
    const stepped: [slot: number, was: Lift, is: Lift][] = [];
    for (const key of new Set([...liftsBefore.keys(), ...collage.lifts.keys()])) {
      const [slot, was, is] = [
        collage.slotOf(key),
        liftsBefore.get(key) ?? NO_LIFT,
        collage.lifts.get(key) ?? NO_LIFT,
      ];
      const oldSlot = slot === undefined ? -1 : before.slotWithKey(key, slot);
      if (slot === undefined || oldSlot < 0 || was.stack === is.stack) continue;
      if (before.metaOf(oldSlot, META.teleports) === collage.state.metaOf(slot, META.teleports))
        stepped.push([slot, was, is]);
    }
    if (!position || stepped.length === 0) return;
    before.copyFrom(collage.state);
    for (const [slot, was, is] of stepped) {
      if (before.has(slot, position.component)) position.shift(before, slot, was.x - is.x, was.y - is.y);
    }
    this.steps.correct(before, collage.state, atMs);
  }
}
