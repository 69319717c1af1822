import type { MatchTime } from "../protocol/times.ts";
import type { Chosen } from "../sim/choice-form.ts";
import type { HostRecord } from "../sim/host-record.ts";
import type { MatchSeed } from "../sim/simulation.ts";
import type { State } from "../sim/state.ts";
import type { Participant } from "./roll.ts";

export interface MatchStart {
  readonly seed: MatchSeed;
  readonly options: Chosen;
  /** The match's live state, at tick 0. */
  readonly state: State;
}

export interface MatchReport {
  /** Whether the rules gave a result. If not, the room closed or went back to set-up. */
  readonly finished: boolean;
  readonly ticks: number;
  readonly participants: readonly Participant[];
  /** Whether the players were on one side. */
  readonly together?: boolean;
  readonly time?: MatchTime;
}

/** Follows one match on its host, to keep a record of it. */
export interface Witness {
  /** Called after each tick that is run. A turn-based match skips the ticks in which nothing happens. */
  tick(records: readonly HostRecord[], state: State): void;
  /** Called once, however the match ends. */
  end(report: MatchReport): void;
}
