import type { InputFrame } from "../sim/host-record.ts";
import { sameFrame } from "../sim/input-frame.ts";
import { LAG_BITS, LAG_STEP, roundLag } from "../sim/lag.ts";
import { TICK_MS, TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import type { BitReader } from "../wire/bit-reader.ts";
import type { BitWriter } from "../wire/bit-writer.ts";
import {
  checkCount,
  type FrameCodec,
  type InputChange,
  readNearTick,
  writeNearTick,
} from "./input-change.ts";

/**
 * How often "unchanged through this tick" goes out: ten times a second on a link that is being watched. On a calm
 * one it need only keep the host from letting go of what is held, or with nothing held, keep the clocks in step.
 */
export const HEARTBEAT_TICKS = { watched: 6, holding: 20, resting: 57 };
/** A change goes out in its own tick and the next two, and then at this interval until it is acknowledged. */
const REPEAT_TICKS = 3;
/** Older changes would reach the host too late to matter. */
const MOST_CHANGES = 24;

/** A client's inputs on their way to the host: only the changes, each repeated until it is acknowledged. */
export class InputSender {
  /** The newest tick that has been stamped. */
  through = -1;
  private readonly codec: FrameCodec;
  private readonly seats: readonly number[];
  private readonly held: InputFrame[];
  private unacked: InputChange[][];
  private changedAt = -1;
  private isResting = true;
  private restateAt = 0;
  private sent = { through: -1, atMs: Number.NEGATIVE_INFINITY };

  constructor(codec: FrameCodec, seats: readonly number[]) {
    this.codec = codec;
    this.seats = seats;
    this.held = seats.map(() => codec.rest);
    this.unacked = seats.map(() => []);
  }

  /** Says what each seat holds at `tick`, which must be later than the last, with the others shown at `shownTick`. Returns what changed. */
  stamp(tick: number, frames: readonly InputFrame[], shownTick = tick): InputChange[] {
    // Once a second everything is said again, in case the host had to drop a change.
    const restating = tick >= this.restateAt;
    if (restating) this.restateAt = tick + TICKS_PER_SECOND;
    const changes: InputChange[] = [];
    for (const [index, seat] of this.seats.entries()) {
      const words = frames[index] ?? this.codec.rest;
      const changed = !sameFrame(words, this.held[index] ?? words);
      if (!changed && !restating) continue;
      const change = { seat, tick, words, lagTicks: roundLag(tick - shownTick) };
      this.held[index] = words;
      this.unacked[index] = [...(this.unacked[index] ?? []).slice(1 - MOST_CHANGES), change];
      if (changed) changes.push(change);
    }
    this.through = tick;
    if (changes.length === 0) return changes;
    this.changedAt = tick;
    this.isResting = this.held.every((words) => sameFrame(words, this.codec.rest));
    return changes;
  }

  /** What was sent may have been lost with its link: say at the next tick what is held. */
  restate(): void {
    this.restateAt = 0;
    this.sent.atMs = Number.NEGATIVE_INFINITY;
  }

  /** Whether there is a change that was never sent, or it is time to say that there is none. */
  hasNews(nowMs: number, isWatched: boolean): boolean {
    const { through, sent } = this;
    const ticks = HEARTBEAT_TICKS[isWatched ? "watched" : this.isResting ? "resting" : "holding"];
    const isBeat = through - sent.through >= ticks || nowMs - sent.atMs > (ticks + 1) * TICK_MS;
    return through >= 0 && (isBeat || sent.through < this.changedAt);
  }

  /** Whether it is time to repeat a change that has not been acknowledged. */
  get hasRepeat(): boolean {
    const ticks = this.through - this.sent.through;
    const isWaiting = this.unacked.some((changes) => changes.some(({ tick }) => tick <= this.changedAt));
    return isWaiting && ticks >= (this.sent.through < this.changedAt + 2 ? 1 : REPEAT_TICKS);
  }

  /** Writes every change that is not acknowledged, and returns what to call if they arrive. */
  write(writer: BitWriter, nowMs: number): () => void {
    const { through } = this;
    this.sent = { through, atMs: nowMs };
    writeNearTick(writer, through);
    for (const changes of this.unacked) {
      for (const { tick, words, lagTicks = 0 } of changes) {
        writer.flag(true);
        writer.unsigned(through - tick);
        this.codec.write(writer, words);
        if (this.codec.rewinds) writer.bits(lagTicks / LAG_STEP, LAG_BITS);
      }
      writer.flag(false);
    }
    return () => {
      this.unacked = this.unacked.map((changes) => changes.filter(({ tick }) => tick > through));
    };
  }
}

/** Reads what an `InputSender` wrote. The seats are those of the connection, so none can speak for another. */
export function readInputs(
  reader: BitReader,
  codec: FrameCodec,
  seats: readonly number[],
  nearTick: number,
): { readonly through: number; readonly changes: readonly InputChange[] } {
  const through = readNearTick(reader, nearTick);
  const changes: InputChange[] = [];
  for (const seat of seats) {
    for (let count = 1; reader.flag(); count++) {
      checkCount(count, MOST_CHANGES, "inputs for one seat");
      const [tick, words] = [through - reader.unsigned(), codec.read(reader)];
      changes.push({
        seat,
        tick,
        words,
        lagTicks: codec.rewinds ? reader.bits(LAG_BITS) * LAG_STEP : undefined,
      });
    }
  }
  return { through, changes };
}
