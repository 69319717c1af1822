import type { LoadedGame } from "../sim/game.ts";
import type { HostRecord } from "../sim/host-record.ts";
import { sameFrame } from "../sim/input-frame.ts";
import { ROOT_SLOT, Seed, slotOfSeat } from "../sim/schema.ts";
import { Simulation } from "../sim/simulation.ts";
import { State } from "../sim/state.ts";
import { WireError } from "../wire/bit-reader.ts";
import type { Fields } from "../wire/field.ts";
import type { InputChange } from "./input-change.ts";
import { StateHistory } from "./state-history.ts";

/** Hears that the present has changed: both states are at the same tick, and good only during the call. */
export type CorrectionListener = (before: State, after: State) => void;

/**
 * Runs all that a client knows of the world ahead of the host's newest snapshot, guessing that other players go on
 * holding what they held, if it is told that. When a snapshot or a relayed input shows the guess wrong, it goes back and runs those ticks again.
 */
export class Prediction<I extends Fields = Fields, Content = unknown> {
  readonly simulation: Simulation<I, Content>;
  /** Every tick from just before `confirmedTick` to the present. */
  readonly history: StateHistory;
  confirmedTick = -1;
  readonly rollbacks = { count: 0, ticks: 0 };
  onCorrection: CorrectionListener | undefined;
  private readonly ownSeats: readonly number[];
  private readonly beforeCorrection: State;
  /** For each seat, its changes in order of tick. */
  private readonly timelines = new Map<number, InputChange[]>();
  /** The newest tick whose saved state is still right. */
  private soundTick = -1;
  private stale = false;

  constructor(loaded: LoadedGame<I, Content>, ownSeats: readonly number[]) {
    this.simulation = new Simulation(loaded, { isPrediction: true });
    this.history = new StateHistory(loaded.game.schema);
    this.beforeCorrection = State.empty(loaded.game.schema);
    this.ownSeats = ownSeats;
  }

  /** Adds one of our own inputs, or one that the host relayed. Adding it again does nothing. */
  addInput(change: InputChange): void {
    if (change.tick <= this.confirmedTick) return;
    const timeline = this.timelines.get(change.seat) ?? [];
    this.timelines.set(change.seat, timeline);
    const before = timeline.findLastIndex(({ tick }) => tick <= change.tick);
    const known = timeline[before];
    if (known?.tick !== change.tick) timeline.splice(before + 1, 0, change);
    else if (sameFrame(known.words, change.words)) return;
    else timeline[before] = change;
    if (change.tick <= this.simulation.state.tick) this.distrustAfter(change.tick - 1);
  }

  /** Takes in the host's state. It must not be older than the last. */
  confirm(snapshot: State): void {
    if (!snapshot.schema.filtered) checkRunnable(snapshot);
    const { tick } = snapshot;
    const guessed = this.history.at(tick);
    this.confirmedTick = tick;
    if (!guessed || this.soundTick < tick || guessed.differingSlot(snapshot, "shared") >= 0) {
      const own = this.beforeCorrection;
      own.copyFrom(guessed ?? this.simulation.state);
      keepLocalValues(own, this.history.save(snapshot));
      this.soundTick = tick;
      this.stale = true;
    }
    this.history.dropBefore(tick - 1);
    for (const [seat, timeline] of this.timelines) {
      // We know what our own seats hold even when the host has not had it yet.
      const spent = timeline.findLastIndex((change) => change.tick <= tick);
      timeline.splice(0, this.ownSeats.includes(seat) ? spent : spent + 1);
    }
  }

  /** Applies every correction, and then runs up to `tick`. Call it only after `confirm`. */
  advanceTo(tick: number): void {
    const { state } = this.simulation;
    const sound = this.stale && this.history.at(this.soundTick);
    if (sound) {
      const present = state.tick;
      this.beforeCorrection.copyFrom(state);
      state.copyFrom(sound);
      this.stale = false;
      if (present >= state.tick) {
        this.rollbacks.count++;
        this.rollbacks.ticks += present - state.tick;
        this.runTo(present);
        this.onCorrection?.(this.beforeCorrection, state);
      }
    }
    this.runTo(tick);
  }

  private distrustAfter(tick: number): void {
    this.soundTick = Math.min(this.soundTick, tick);
    this.stale = true;
  }

  private runTo(tick: number): void {
    const { state } = this.simulation;
    while (state.tick < tick) {
      this.simulation.step(this.recordsAt(state.tick + 1));
      this.history.save(state);
    }
    this.soundTick = state.tick;
  }

  private recordsAt(tick: number): HostRecord[] {
    const records: HostRecord[] = [];
    for (const [seat, timeline] of this.timelines) {
      const change = timeline.findLast((candidate) => candidate.tick <= tick);
      if (change) records.push({ type: "input", seat, words: change.words });
    }
    return records;
  }
}

/** Refuses a state that lacks what the engine itself needs to run a tick. */
export function checkRunnable(state: State): void {
  const { schema } = state;
  if (!state.isAlive(ROOT_SLOT) || !state.has(ROOT_SLOT, schema.indexOf(Seed)))
    throw new WireError("a snapshot has no seed");
  for (let seat = 0; seat < schema.seatCount; seat++) {
    const slot = slotOfSeat(seat);
    if (state.isAlive(slot) && !state.has(slot, schema.indexOf(schema.input))) {
      throw new WireError("a player in a snapshot has no input");
    }
  }
}

/** Snapshots do not carry local components, so an entity keeps the values that we had given it. */
function keepLocalValues(own: State, confirmed: State): void {
  for (const [index, replicated] of confirmed.schema.replicated.entries()) {
    if (replicated) continue;
    for (let slot = 0; slot < confirmed.slotCount; slot++) {
      const ownSlot = confirmed.has(slot, index) ? own.slotWithKey(confirmed.keyOf(slot), slot) : -1;
      if (ownSlot >= 0 && own.has(ownSlot, index))
        confirmed.table(index).copyRow(slot, own.table(index), ownSlot);
    }
  }
}
