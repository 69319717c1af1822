import { type Chunk, chunksOf, corrupt, MOST_FILE_BYTES, ReplayError, truncated } from "./chunks.ts";
import { stretchDecoder } from "./coder.ts";
import {
  type Ending,
  type Header,
  KIND,
  MOST_STEPS,
  readEnding,
  readHeader,
  readSchema,
  readStretch,
  type Stretch,
} from "./contents.ts";
import { FrameCoder } from "./frame-coder.ts";
import { RecordCoder } from "./record-coder.ts";
import type { StoredSchema } from "./stored-schema.ts";

/** Refuses a file by its size, before it is read. */
export function checkReplaySize(bytes: number): void {
  if (bytes <= MOST_FILE_BYTES) return;
  throw new ReplayError(
    "not-a-replay",
    `This file is not a replay: none is over ${MOST_FILE_BYTES >> 20} MB.`,
  );
}

function nextBody(chunks: Iterator<Chunk, void>, kind: string): Uint8Array {
  const { done, value } = chunks.next();
  if (done) throw truncated();
  if (value.kind !== kind) throw corrupt("it does not start with a header and a schema");
  return value.body;
}

/** An open replay file. It needs no game, and decodes a stretch only when that is asked for. */
export class Replay {
  readonly header: Header;
  readonly schema: StoredSchema;
  readonly stretches: Stretch[] = [];
  ending: Ending | undefined;
  /** Why the file cannot be read to its end. All before that is sound. */
  readonly damage: ReplayError | undefined;

  /** It throws a `ReplayError` if not even the header and the schema can be read. */
  constructor(file: Uint8Array) {
    checkReplaySize(file.length);
    const chunks = chunksOf(file);
    this.header = readHeader(nextBody(chunks, KIND.header));
    this.schema = readSchema(nextBody(chunks, KIND.schema));
    try {
      this.readRest(chunks);
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      this.damage = this.ending ? corrupt("it goes on after its ending") : error;
    }
  }

  /** That of the last frame, or 0 if there is none. */
  get lastTick(): number {
    return this.stretches.at(-1)?.lastTick ?? 0;
  }

  /** Every frame from a stretch on. Each is good until the next is asked for. */
  *frames(fromStretch = 0): Generator<FrameCoder, void> {
    for (const { frames, frameCount, firstTick, lastTick } of this.stretches.slice(fromStretch)) {
      const frame = new FrameCoder(stretchDecoder(frames), this.schema);
      for (let count = 1; count <= frameCount; count++) {
        const before = frame.tick;
        frame.code();
        const isOrdered = count === 1 ? frame.tick === firstTick : frame.tick > before;
        if (!(isOrdered && (count === frameCount ? frame.tick === lastTick : frame.tick < lastTick))) {
          throw corrupt(`the frames after tick ${before || firstTick} are out of order`);
        }
        yield frame;
      }
    }
  }

  /** Every tick that was run, with its records, which have yet to be checked. */
  *steps(): Generator<{ tick: number; records: unknown[] }, void> {
    for (const { records: bytes, stepCount, afterTick, lastTick } of this.stretches) {
      const coder = new RecordCoder(stretchDecoder(bytes));
      for (let count = 1, before = afterTick; count <= stepCount; count++, before = coder.tick) {
        const records = coder.code();
        const { tick } = coder;
        if (!(tick > before && (count === stepCount ? tick === lastTick : tick < lastTick))) {
          throw corrupt(`the records after tick ${before} are out of order`);
        }
        yield { tick, records };
      }
    }
  }

  private readRest(chunks: Iterable<Chunk>): void {
    let steps = 0;
    for (const { kind, body } of chunks) {
      if (this.ending) throw corrupt("it goes on after its ending");
      const missing = (): ReplayError =>
        corrupt(`what follows tick ${this.lastTick} is missing or out of order`);
      if (kind === KIND.stretch) {
        const stretch = readStretch(body);
        const { afterTick, lastTick, stepCount } = stretch;
        if (afterTick !== this.lastTick) throw missing();
        if (!this.header.turnBased && stepCount !== lastTick - afterTick) throw missing();
        steps += stepCount;
        if (steps > MOST_STEPS) throw corrupt(`it has over ${MOST_STEPS} ticks`);
        this.stretches.push(stretch);
      } else if (kind === KIND.ending) {
        const ending = readEnding(body);
        if (ending.lastTick !== this.lastTick) throw missing();
        this.ending = ending;
      } else if (!/[a-z]/.test(kind)) throw corrupt(`an unknown chunk follows tick ${this.lastTick}`);
    }
    if (!this.ending) throw truncated();
  }
}
