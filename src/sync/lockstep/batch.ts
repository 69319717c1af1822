/** The ticks that a lockstep host has run since it last told its clients. */
import type { Game } from "../../sim/game.ts";
import type { HostRecord } from "../../sim/host-record.ts";
import type { State } from "../../sim/state.ts";
import { beatOf, TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import { type BitReader, WireError } from "../../wire/bit-reader.ts";
import { BitWriter } from "../../wire/bit-writer.ts";
import { INT_MAX } from "../../wire/field.ts";
import { RecordCodec } from "./records.ts";

export interface Step {
  readonly tick: number;
  readonly records: readonly HostRecord[];
}

export interface Batch {
  /** In order. At a fixed rate, the ticks between them are run too, with no records. */
  readonly steps: readonly Step[];
  /** Of the shared state after the last step. */
  readonly hash: number | undefined;
}

/** Gathers a match's ticks into batches, each encoded once for all its clients. */
export class BatchWriter {
  private readonly game: Game;
  private readonly codec: RecordCodec;
  private readonly body = new BitWriter();
  private writtenTick = 0;
  private closedTick = 0;

  constructor(game: Game) {
    this.game = game;
    this.codec = new RecordCodec(game);
  }

  /** Call after each tick. It returns a batch when one is due, which is always once the match `isOver`. */
  add(records: readonly HostRecord[], state: State, isOver: boolean): BitWriter | undefined {
    const { body, closedTick } = this;
    const { tick } = state;
    const { turns, rate } = this.game.sync;
    const closes = turns || isOver || beatOf(tick, rate) > beatOf(closedTick, rate);
    if (records.length === 0 && !closes) return undefined;
    body.unsigned(tick - this.writtenTick - 1, 2);
    this.codec.write(body, records);
    this.writtenTick = tick;
    if (!body.flag(closes)) return undefined;

    const isNewSecond = Math.floor(tick / TICKS_PER_SECOND) > Math.floor(closedTick / TICKS_PER_SECOND);
    if (body.flag(turns || isOver || isNewSecond)) body.bits(state.hash("shared"), 32);
    const batch = body.copy();
    body.rewind(0);
    this.closedTick = tick;
    return batch;
  }
}

/** Reads the batch that follows `afterTick`. */
export function readBatch(reader: BitReader, codec: RecordCodec, afterTick: number, turns: boolean): Batch {
  const steps: Step[] = [];
  let tick = afterTick;
  do {
    tick += reader.unsigned(2) + 1;
    if (tick >= (turns ? INT_MAX : afterTick + TICKS_PER_SECOND + 1))
      throw new WireError(`tick ${tick} cannot follow ${afterTick}`);
    steps.push({ tick, records: codec.read(reader) });
  } while (!reader.flag());
  return { steps, hash: reader.flag() ? reader.bits(32) : undefined };
}
