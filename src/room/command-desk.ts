import type { CommandAnswer } from "../protocol/room-messages.ts";

interface Given {
  readonly settle: (refusal: string | undefined) => void;
  answer?: CommandAnswer;
}

/** A client's commands, from when they are sent until they are refused or show in its world. */
export class CommandDesk {
  /** Oldest first, by the number that the host's answer has: it counts a session's commands from 0. */
  private readonly given = new Map<number, Given>();
  private count = 0;

  get isEmpty(): boolean {
    return this.given.size === 0;
  }

  /** Call it for each command that is sent. */
  add(settle: Given["settle"]): void {
    this.given.set(this.count++, { settle });
  }

  hear(answer: CommandAnswer): void {
    const given = this.given.get(answer.number);
    if (given) given.answer = answer;
  }

  /** Settles those that are refused, and those that were applied by `tick`. */
  settleThrough(tick: number): void {
    for (const [number, { settle, answer }] of this.given) {
      if (!answer || (answer.tick ?? 0) > tick) continue;
      this.given.delete(number);
      settle(answer.refusal);
    }
  }

  /** Gives up on those that have no answer. */
  abandon(reason: string): void {
    for (const [number, given] of this.given) given.answer ??= { type: "answer", number, refusal: reason };
    this.settleThrough(Number.POSITIVE_INFINITY);
  }
}
