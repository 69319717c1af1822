import type { Writable } from "node:stream";

/** A frame waits no longer than this for the rest of its tick. */
const LONGEST_WAIT_MS = 4;

/**
 * Holds the frames that a tick writes until its work is done, and then writes them in a row. Going back and forth
 * between encoding and the kernel's network code has each push the other out of the processor's caches.
 */
export class WriteBatch {
  private readonly streams: Writable[] = [];
  private readonly frames: Uint8Array[] = [];
  private sinceMs = 0;

  add(stream: Writable, frame: Uint8Array): void {
    const nowMs = performance.now();
    if (this.frames.length === 0) {
      this.sinceMs = nowMs;
      process.nextTick(this.flush);
    }
    this.streams.push(stream);
    this.frames.push(frame);
    if (nowMs - this.sinceMs > LONGEST_WAIT_MS) this.flush();
  }

  /** Call before anything else is written to one of the streams. */
  readonly flush = (): void => {
    const frames = this.frames.splice(0);
    for (const [index, stream] of this.streams.splice(0).entries())
      if (stream.writable) stream.write(frames[index]);
  };
}
