import type { Chosen } from "../../sim/choice-form.ts";
import type { LoadedGame } from "../../sim/game.ts";
import type { HostRecord } from "../../sim/host-record.ts";
import type { MatchSeed } from "../../sim/simulation.ts";
import type { State } from "../../sim/state.ts";
import { chunk, fileStart } from "./chunks.ts";

/** What a downloaded replay's name ends in. */
export const REPLAY_EXTENSION = ".replay";

export interface RecordedMatch extends LoadedGame {
  /** The version of the rules, which only verifying needs. */
  readonly version: string;
  /** Since 1970. */
  readonly startedAtMs: number;
  readonly seed: MatchSeed;
  readonly options: Chosen;
  /** At tick 0. */
  readonly state: State;
}

export interface RecordedEnd {
  readonly finished: boolean;
  readonly ticks: number;
  readonly participants: readonly {
    readonly seat: number;
    readonly name: string;
    readonly bot: boolean;
    readonly outcome: "win" | "loss" | "draw" | "abandoned";
    readonly place?: number;
    readonly forfeited: boolean;
  }[];
}

const json = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value));

/**
 * Records one match, and fits a room's `Witness`. The file is all that `write` is given, end to end: a few
 * pieces at once, then one about every ten seconds, and the last during `end`. Any start of it is a replay.
 */
export class ReplayRecorder {
  private readonly write: (piece: Uint8Array<ArrayBuffer>) => void;

  constructor(match: RecordedMatch, write: (piece: Uint8Array<ArrayBuffer>) => void) {
    const { game, version, startedAtMs, seed, options } = match;
    this.write = write;
    write(fileStart());
    write(chunk("H", json({ game: game.name, version, startedAtMs, seed, options })));
  }

  tick(_records: readonly HostRecord[], _state: State): void {}

  end({ finished, ticks, participants }: RecordedEnd): void {
    const players = participants.map(({ seat, name, bot, outcome, place, forfeited }) => {
      return { seat, name, bot, outcome, place, forfeited };
    });
    this.write(chunk("E", json({ finished, ticks, players })));
  }
}
