import type { Chosen } from "../../sim/choice-form.ts";
import type { Game, LoadedGame } from "../../sim/game.ts";
import type { HostRecord } from "../../sim/host-record.ts";
import type { MatchSeed } from "../../sim/simulation.ts";
import type { State } from "../../sim/state.ts";
import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import { fileStart } from "./chunks.ts";
import { TooLarge } from "./coder.ts";
import { type Ending, endingChunk, headerChunk, MOST_STEPS, schemaChunk } from "./contents.ts";
import { describeSchema, type StoredSchema } from "./stored-schema.ts";
import { StretchWriter } from "./stretch-writer.ts";

/** What a downloaded replay's name ends in. */
export const REPLAY_EXTENSION = ".replay";

/** Twenty states a second. */
const FRAME_TICKS = 3;
const MOST_RECORDED_BYTES = 16 << 20;

export interface RecordedMatch extends LoadedGame {
  /** The version of the rules, which only verifying needs. */
  readonly version: string;
  /** Since 1970. */
  readonly startedAtMs: number;
  readonly seed: MatchSeed;
  readonly options: Chosen;
  /** The match's live state. */
  readonly state: State;
}

export interface RecordedEnd extends Pick<Ending, "finished" | "ticks" | "together" | "time"> {
  readonly participants: readonly Ending["players"][number][];
}

interface Description {
  readonly content: unknown;
  readonly schema: StoredSchema;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** Deflating takes milliseconds, so it is done once for a game and not for each match. */
const descriptions = new WeakMap<Game, Description>();

function descriptionOf({ game, content }: LoadedGame): Description {
  const known = descriptions.get(game);
  if (known && known.content === content) return known;
  const schema = describeSchema({ game, content });
  const description = { content, schema, bytes: schemaChunk(schema) };
  descriptions.set(game, description);
  return description;
}

/**
 * Records one match, and fits a room's `Witness`. The file is all that `write` is given, end to end: a few
 * pieces at once, then one about every ten seconds, and the last during `end`. Any start of it is a replay.
 * After 16 MB or four hours of ticks it adds only the ending.
 */
export class ReplayRecorder {
  private readonly write: (piece: Uint8Array<ArrayBuffer>) => void;
  private readonly state: State;
  private readonly schema: StoredSchema;
  private readonly turnBased: boolean;
  private stretch: StretchWriter | undefined;
  private stopped: Ending["stopped"];
  private bytes = 0;
  private steps = 0;
  private steppedTick = 0;
  private writtenTick = 0;

  constructor(match: RecordedMatch, write: (piece: Uint8Array<ArrayBuffer>) => void) {
    const { game, version, seed, options } = match;
    const { schema, bytes } = descriptionOf(match);
    const turnBased = game.sync.turns;
    const startedAtMs = Math.round(match.startedAtMs);
    this.write = write;
    this.state = match.state;
    this.schema = schema;
    this.turnBased = turnBased;
    write(fileStart());
    write(headerChunk({ game: game.name, version, startedAtMs, seed, options, turnBased }));
    write(bytes.slice());
  }

  tick(records: readonly HostRecord[], state: State): void {
    if (this.stopped) return;
    if (this.steps === MOST_STEPS) this.stop("too-long");
    else if (this.bytes >= MOST_RECORDED_BYTES) this.stop("too-large");
    else this.withinLimits(() => this.record(records, state));
  }

  end({ finished, ticks, together, time, participants }: RecordedEnd): void {
    const { stretch, state } = this;
    // After an exception in the rules, the state is of a tick that was never finished.
    if (stretch && stretch.lastTick < this.steppedTick && state.tick === this.steppedTick) {
      this.withinLimits(() => stretch.addFrame(state, state.hash("all")));
    }
    this.seal();
    // A participant may carry a user's id, which must not be in a file that anyone can download.
    const players = participants.map(({ seat, name, bot, outcome, place, forfeited }) => {
      return { seat, name, bot, outcome, place, forfeited };
    });
    const { writtenTick: lastTick, stopped } = this;
    this.write(endingChunk({ finished, together, time, ticks, lastTick, stopped, players }));
  }

  private record(records: readonly HostRecord[], state: State): void {
    const { tick } = state;
    this.stretch ??= new StretchWriter(this.schema, this.writtenTick);
    this.stretch.addRecords(tick, records);
    this.steppedTick = tick;
    const isDue = ++this.steps === 1 || this.turnBased;
    if (!isDue && tick % FRAME_TICKS !== 0) return;
    this.stretch.addFrame(state, isDue || tick % TICKS_PER_SECOND === 0 ? state.hash("all") : undefined);
    if (this.stretch.isFull) this.seal();
  }

  private withinLimits(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      this.stop("too-large");
    }
  }

  private stop(cause: Ending["stopped"]): void {
    this.stopped = cause;
    this.seal();
  }

  private seal(): void {
    const { stretch } = this;
    this.stretch = undefined;
    if (!stretch || stretch.lastTick === this.writtenTick) return;
    const piece = stretch.finish();
    this.writtenTick = stretch.lastTick;
    this.bytes += piece.length;
    this.write(piece);
  }
}
