import type { Command } from "../sim/command.ts";
import type { HostRecord } from "../sim/host-record.ts";
import type { Simulation } from "../sim/simulation.ts";

/** Hears a command's fate: the reason if it was refused, and otherwise the tick at which it was applied. */
export type Answer = (verdict: { readonly refusal: string } | { readonly tick: number }) => void;

/** So that one seat cannot keep the others' commands waiting. */
const MOST_WAITING = 8;
export const MATCH_IS_OVER = "The match is over.";

/**
 * Commands on the host, in the order in which they came. One is applied a tick, so each is judged against the world
 * that it will meet, with the systems having run since the last.
 */
export class CommandQueue {
  private readonly waiting: { seat: number; command: Command; answer: Answer; refusal?: string }[] = [];

  get isEmpty(): boolean {
    return this.waiting.length === 0;
  }

  has(seat: number): boolean {
    return this.waiting.some((other) => other.seat === seat);
  }

  /** Every command is answered once, and those of one seat in order. */
  add(seat: number, command: Command, answer: Answer): void {
    const isTooMany = this.waiting.filter((other) => other.seat === seat).length >= MOST_WAITING;
    this.waiting.push({ seat, command, answer, refusal: isTooMany ? "That was too fast." : undefined });
  }

  /** Refuses commands until one is allowed at `tick`, and returns that one's record. */
  take(
    simulationOf: (seat: number) => Simulation,
    tick: number,
  ): Extract<HostRecord, { type: "command" }> | undefined {
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      const { seat, command, answer } = next;
      const refusal = next.refusal ?? simulationOf(seat).refusal(command, seat, tick);
      answer(refusal === undefined ? { tick } : { refusal });
      if (refusal === undefined) return { type: "command", seat, name: command.name, values: command.values };
    }
    return undefined;
  }

  /** Keeps what a leaver sent from counting for whoever takes the seat. */
  dropSeat(seat: number): void {
    for (const each of this.waiting) if (each.seat === seat) each.refusal = "The seat was left.";
  }

  close(): void {
    for (const { answer } of this.waiting.splice(0)) answer({ refusal: MATCH_IS_OVER });
  }
}
