import type { Values } from "trifulca";
import type { input } from "../input.ts";
import type { Keys } from "./rehearsal.ts";

export type Held = Partial<Values<typeof input>>;

const LONGEST_DELAY = 31;
/** A thumb is never still, and neither is a bot's: that makes it as hard on the network as a person with a gamepad. */
const TREMBLE_TICKS = 5;
const TREMBLES = [0, 1 / 16, -1 / 16, 2 / 16, -2 / 16, 3 / 16, -3 / 16];

/** Turns keys into input, and learns how many ticks pass before the world shows it: none in a test, six on a host. */
export class Hands {
  private readonly sent: { keys: Keys; tremble: number }[] = [];
  /** For each delay, how badly it has lately explained what the world shows. */
  private readonly misses: number[] = Array.from({ length: LONGEST_DELAY + 1 }, () => 0);
  private ticks = 0;

  /** What has been sent and has yet to take effect, oldest first. */
  get pending(): Keys[] {
    const delay = this.misses.indexOf(Math.min(...this.misses));
    return this.sent.slice(Math.max(0, this.sent.length - delay)).map(({ keys }) => keys);
  }

  /** Call it once a tick, before `hold`. */
  watch({ move, jump }: Values<typeof input>): void {
    const { sent, misses } = this;
    for (let delay = 0; delay <= LONGEST_DELAY; delay++) {
      const then = sent[sent.length - 1 - delay];
      const fits = then ? then.tremble === move.y && then.keys.jump === jump : move.y === 0;
      misses[delay] = (misses[delay] ?? 0) * 0.98 + (fits ? 0 : 1);
    }
  }

  hold(keys: Keys, drops = false): Held {
    const tremble = drops ? -1 : (TREMBLES[Math.floor(++this.ticks / TREMBLE_TICKS) % TREMBLES.length] ?? 0);
    if (this.sent.push({ keys, tremble }) > LONGEST_DELAY + 1) this.sent.shift();
    return { move: { x: keys.tilt, y: tremble }, jump: keys.jump };
  }
}
