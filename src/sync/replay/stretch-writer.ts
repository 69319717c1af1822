import type { HostRecord } from "../../sim/host-record.ts";
import type { State } from "../../sim/state.ts";
import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import { stretchEncoder } from "./coder.ts";
import { stretchChunk } from "./contents.ts";
import { FrameCoder } from "./frame-coder.ts";
import { RecordCoder } from "./record-coder.ts";
import type { StoredSchema } from "./stored-schema.ts";

/** A longer stretch is smaller for its time, but slower to seek in, and more to lose in a crash. */
const FULL = { frames: 200, ticks: 60 * TICKS_PER_SECOND, decisions: 1 << 22 } as const;

/** Codes one stretch as it is played, so that finishing it is only a copy. */
export class StretchWriter {
  /** That of the last whole frame. Whatever was added after it is never read. */
  lastTick: number;
  private readonly afterTick: number;
  private readonly frameBytes = stretchEncoder();
  private readonly recordBytes = stretchEncoder();
  private readonly frames: FrameCoder;
  private readonly records = new RecordCoder(this.recordBytes);
  private firstTick = 0;
  private frameCount = 0;
  private stepCount = 0;
  private stepsSinceFrame = 0;

  constructor(schema: StoredSchema, afterTick: number) {
    this.afterTick = afterTick;
    this.lastTick = afterTick;
    this.frames = new FrameCoder(this.frameBytes, schema);
  }

  get isFull(): boolean {
    return (
      this.frameCount >= FULL.frames ||
      this.lastTick - this.afterTick >= FULL.ticks ||
      this.frameBytes.decisions + this.recordBytes.decisions >= FULL.decisions
    );
  }

  addRecords(tick: number, records: readonly HostRecord[]): void {
    this.records.code(tick, records);
    this.stepsSinceFrame++;
  }

  addFrame(state: State, hash: number | undefined): void {
    this.frames.code(state, hash);
    if (this.frameCount++ === 0) this.firstTick = state.tick;
    this.lastTick = state.tick;
    this.stepCount += this.stepsSinceFrame;
    this.stepsSinceFrame = 0;
  }

  finish(): Uint8Array<ArrayBuffer> {
    const { afterTick, firstTick, lastTick, frameCount, stepCount } = this;
    const streams = { frames: this.frameBytes.finish(), records: this.recordBytes.finish() };
    return stretchChunk({ afterTick, firstTick, lastTick, frameCount, stepCount, ...streams });
  }
}
