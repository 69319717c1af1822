import { CLEARANCE, type Schema } from "../sim/schema.ts";
import { State } from "../sim/state.ts";
import { ChangeLog } from "./change-log.ts";
import { Drafts } from "./codec/drafts.ts";
import { BASELINE_TICKS } from "./codec/entity-coder.ts";
import { hashOfView } from "./codec/view-hash.ts";
import { DeadReckoning } from "./dead-reckoning.ts";
import { SharedEncodings } from "./shared-encodings.ts";
import { StateHistory } from "./state-history.ts";

const SPARE_STATES = 3;

/** The work of making snapshots that is done once for all of a match's clients. */
export class SnapshotSource {
  /** As far back as some client needs. */
  readonly history: StateHistory;
  /** The state last captured, as clients are told it. */
  current: State;
  readonly changes: ChangeLog;
  /** Of `current`. */
  readonly shared = new SharedEncodings();
  readonly drafts: Drafts;
  /** For each sender, the oldest tick that it may yet build on, and when it said so. */
  private readonly needs = new Map<object, { fromTick: number; saidTick: number }>();
  private readonly reckoning: DeadReckoning | undefined;
  private currentHash: number | undefined;

  constructor(schema: Schema) {
    this.history = new StateHistory(schema, SPARE_STATES);
    this.current = State.empty(schema);
    this.current.tick = -1;
    this.changes = new ChangeLog(schema);
    this.drafts = new Drafts(this.changes, schema.filtered ? CLEARANCE.all : CLEARANCE.owner);
    if (schema.reckons) this.reckoning = new DeadReckoning(schema);
  }

  get hash(): number {
    this.currentHash ??= hashOfView(this.current);
    return this.currentHash;
  }

  /** Keeps the states from `fromTick` on, until the same sender says otherwise or they are too old for a baseline. */
  keepFor(sender: object, fromTick: number): void {
    const need = this.needs.get(sender);
    if (need) {
      need.fromTick = fromTick;
      need.saidTick = this.current.tick;
    } else this.needs.set(sender, { fromTick, saidTick: this.current.tick });
  }

  /** Call before sending snapshots of a tick. A second call in the same tick does nothing. */
  capture(truth: State): void {
    if (truth.tick === this.current.tick) return;
    const state = this.reckoning?.tell(truth, this.current) ?? truth;
    this.changes.note(state, this.current);
    const limit = state.tick - BASELINE_TICKS;
    let oldest = state.tick;
    this.needs.forEach(({ fromTick, saidTick }, sender) => {
      if (saidTick < limit) this.needs.delete(sender);
      else oldest = Math.min(oldest, fromTick);
    });
    this.history.dropBefore(Math.max(oldest, limit));
    this.current = this.history.save(state);
    this.currentHash = undefined;
    this.shared.clear();
    this.drafts.clear();
  }
}
