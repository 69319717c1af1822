import type { Socket } from "node:net";
import { RightOfWay } from "./right-of-way.ts";

const SLICE_BYTES = 1024;
const SLICES_PER_TURN = 8;
const BUDGET_MS = 1;

/** Hands over one slice, and returns whether there is more. */
type Line = () => boolean;

/**
 * Keeps a flood from holding up the tick. Node reads up to 2 MB from each ready socket before it runs a timer, which can
 * be seconds of requests or frames. So what arrives is handed to its parser in slices, a few in each turn of the event
 * loop, with the sockets taking turns. A socket is not read from while it has some waiting.
 */
export class Intake {
  private readonly lines = new Set<Line>();
  private readonly express = new WeakSet<Socket>();
  private readonly way = new RightOfWay();
  private isDue = false;

  /** Call it on a new connection, once the HTTP server has it. */
  pace(socket: Socket): void {
    const [push, read] = [socket.push.bind(socket), socket._read.bind(socket)];
    /** `null` is the end of the stream. */
    const waiting: (Buffer | null)[] = [];
    const line: Line = () => {
      const chunk = waiting.shift();
      if (chunk === undefined || socket.destroyed) return false;
      if (chunk && chunk.length > SLICE_BYTES) waiting.unshift(chunk.subarray(SLICE_BYTES));
      push(chunk?.subarray(0, SLICE_BYTES) ?? null);
      return waiting.length > 0;
    };
    socket._read = (size) => {
      if (waiting.length === 0) read(size);
    };
    socket.push = (chunk: Buffer | null) => {
      const isSmall = chunk === null || (chunk.length < SLICE_BYTES && this.express.has(socket));
      if (isSmall && waiting.length === 0) return push(chunk);
      waiting.push(chunk);
      this.lines.add(line);
      this.schedule();
      return false;
    };
    // The HTTP parser reads past the stream, until someone else listens to it.
    socket.on("data", ignore).off("data", ignore);
  }

  /** From now on, what is small passes at once. A player's input must not wait behind others' requests. */
  expedite(socket: Socket): void {
    this.express.add(socket);
  }

  private schedule(): void {
    if (this.isDue || this.lines.size === 0) return;
    this.isDue = true;
    setImmediate(() => this.turn());
  }

  private turn(): void {
    const untilMs = performance.now() + BUDGET_MS;
    let slices = 0;
    for (const line of this.way.mustYield() ? [] : this.lines) {
      this.lines.delete(line);
      if (line()) this.lines.add(line);
      if (++slices === SLICES_PER_TURN || performance.now() > untilMs) break;
    }
    this.isDue = false;
    this.schedule();
  }
}

function ignore(): void {}
