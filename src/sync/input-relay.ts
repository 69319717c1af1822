/** Tells predicting clients of each other's inputs as soon as the host has them, ahead of any snapshot. */

import { TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import { type BitReader, WireError } from "../wire/bit-reader.ts";
import { type BitWriter, bitsFor } from "../wire/bit-writer.ts";
import { FURTHEST_TICKS } from "./input-buffer.ts";
import { checkCount, type FrameCodec, type InputChange } from "./input-change.ts";

const MOST_CHANGES = 64;
/** After this many tries a snapshot will soon carry the change anyway. */
const TRIES = 3;

/** Every change that a match's input buffers have scheduled lately, numbered from 0. */
export class RelayLog {
  start = 0;
  private readonly changes: InputChange[] = [];
  private toldEnd = 0;

  get end(): number {
    return this.start + this.changes.length;
  }

  at(index: number): InputChange | undefined {
    return this.changes[index - this.start];
  }

  add(change: InputChange): void {
    this.changes.push(change);
  }

  /** Whether a change has been added since this was last asked. */
  takeNews(): boolean {
    const { toldEnd } = this;
    this.toldEnd = this.end;
    return toldEnd !== this.toldEnd;
  }

  trim(nowTick: number): void {
    while (this.changes[0] && this.changes[0].tick < nowTick - TICKS_PER_SECOND) {
      this.changes.shift();
      this.start++;
    }
  }
}

/** One client's place in a `RelayLog`. */
export class RelaySender {
  private readonly log: RelayLog;
  private readonly codec: FrameCodec;
  private readonly seatBits: number;
  private readonly ownSeats: readonly number[];
  private acked = 0;
  /** Where each of the last few packets ended, oldest first. */
  private ends: number[] = Array(TRIES).fill(0);

  constructor(log: RelayLog, codec: FrameCodec, seatCount: number, ownSeats: readonly number[]) {
    this.log = log;
    this.codec = codec;
    this.seatBits = bitsFor(seatCount - 1);
    this.ownSeats = ownSeats;
  }

  /** Whether there is a change that this client has never been sent. */
  get hasNews(): boolean {
    for (let index = Math.max(this.log.start, this.ends.at(-1) ?? 0); index < this.log.end; index++) {
      if (!this.ownSeats.includes(this.log.at(index)?.seat ?? -1)) return true;
    }
    return false;
  }

  reset(): void {
    this.acked = 0;
    this.ends = Array(TRIES).fill(0);
  }

  /** Writes the changes that take effect after `coveredTick`, and returns what to call if they arrive. */
  write(writer: BitWriter, nowTick: number, coveredTick: number): () => void {
    const { log } = this;
    let end = Math.max(log.start, this.acked, this.ends.shift() ?? 0);
    for (let count = 0; end < log.end && count < MOST_CHANGES; end++) {
      const change = log.at(end);
      if (!change || change.tick <= coveredTick || this.ownSeats.includes(change.seat)) continue;
      count++;
      writer.flag(true);
      writer.bits(change.seat, this.seatBits);
      writer.signed(change.tick - nowTick, 1);
      this.codec.write(writer, change.words);
    }
    writer.flag(false);
    this.ends.push(end);
    return () => {
      this.acked = Math.max(this.acked, end);
    };
  }
}

export function readRelay(
  reader: BitReader,
  codec: FrameCodec,
  seatCount: number,
  nowTick: number,
): InputChange[] {
  const changes: InputChange[] = [];
  while (reader.flag()) {
    checkCount(changes.length + 1, MOST_CHANGES, "relayed inputs");
    const seat = reader.bits(bitsFor(seatCount - 1));
    const ahead = reader.signed(1);
    if (seat >= seatCount || ahead > FURTHEST_TICKS + 1)
      throw new WireError("a relayed input is out of range");
    changes.push({ seat, tick: nowTick + ahead, words: codec.read(reader) });
  }
  return changes;
}
