import type { InputFrame } from "../sim/host-record.ts";
import { inputFrame } from "../sim/input-frame.ts";
import { Lag } from "../sim/lag.ts";
import type { Schema } from "../sim/schema.ts";
import { type BitReader, WireError } from "../wire/bit-reader.ts";
import type { BitWriter } from "../wire/bit-writer.ts";
import type { Lane } from "../wire/field.ts";
import { readRow, writeRow } from "../wire/row-codec.ts";

/** A seat holds `words` from `tick` on. */
export interface InputChange {
  readonly seat: number;
  readonly tick: number;
  readonly words: InputFrame;
  /** In a game that rewinds: how far behind `tick` the others were on the player's screen. */
  readonly lagTicks?: number;
}

/** Writes input frames as their differences from rest, so that each stands alone. */
export class FrameCodec {
  readonly rest: InputFrame;
  /** Whether a client's changes carry their lag. */
  readonly rewinds: boolean;
  private readonly lanes: readonly Lane[];
  private readonly restWords: Int32Array;
  private readonly row: { readonly words: Int32Array; readonly texts: string[] };

  constructor(schema: Schema) {
    this.lanes = schema.input.layout.lanes;
    this.rest = inputFrame(schema);
    this.rewinds = schema.find(Lag) >= 0;
    this.restWords = Int32Array.from(this.rest);
    this.row = { words: Int32Array.from(this.rest), texts: [] };
  }

  write(writer: BitWriter, frame: InputFrame): void {
    this.row.words.set(frame);
    writeRow(writer, this.lanes, this.row, 0, this.restWords);
  }

  read(reader: BitReader): InputFrame {
    this.row.words.set(this.restWords);
    readRow(reader, this.lanes, this.row, 0);
    // A row may always hold zero, but a client must not get it past a field whose range leaves it out.
    return this.lanes.map(({ min, max }, lane) => Math.max(min, Math.min(max, this.row.words[lane] ?? 0)));
  }
}

const TICK_BITS = 12;

/** Writes the low bits of a tick that the reader can place to within 34 seconds. */
export function writeNearTick(writer: BitWriter, tick: number): void {
  writer.bits(tick, TICK_BITS);
}

export function readNearTick(reader: BitReader, near: number): number {
  return near + (((reader.bits(TICK_BITS) - near) << (32 - TICK_BITS)) >> (32 - TICK_BITS));
}

/** Guards a loop over a list whose length the other end chooses. */
export function checkCount(count: number, limit: number, what: string): void {
  if (count > limit) throw new WireError(`a packet holds more than ${limit} ${what}`);
}
