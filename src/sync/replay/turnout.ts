import type { MatchTime } from "../../protocol/times.ts";
import { CONSOLE_RECORD } from "../../sim/console.ts";
import type { Result } from "../../sim/game.ts";
import type { HostRecord } from "../../sim/host-record.ts";

/**
 * Counts who had a hand in a match, from its records alone, so that a replay's check finds what the host did.
 * A helper who leaves before the end still makes it a team's run, and one who comes after it is decided does not.
 */
export class Turnout {
  /** At `n`, the first tick that was run with more than `n` players. */
  private readonly grewAtTicks: number[] = [];
  private firstBotTick = Number.POSITIVE_INFINITY;
  private present = 0;
  /** A match that was changed from outside its rules has no time. */
  private alteredTick = Number.POSITIVE_INFINITY;

  alter(tick: number): void {
    this.alteredTick = Math.min(this.alteredTick, tick);
  }

  note(records: readonly HostRecord[], tick: number): void {
    for (const record of records) {
      if (record.type === "game" && record.name === CONSOLE_RECORD) this.alter(tick);
      if (record.type === "leave") this.present--;
      if (record.type !== "join") continue;
      this.present++;
      if (record.bot) this.firstBotTick = Math.min(this.firstBotTick, tick);
    }
    while (this.grewAtTicks.length < this.present) this.grewAtTicks.push(tick);
  }

  timeOf({ time, decidedTick = Number.MAX_SAFE_INTEGER }: Result): MatchTime | undefined {
    if (!time || this.alteredTick <= decidedTick) return undefined;
    const players = this.grewAtTicks.filter((tick) => tick <= decidedTick).length;
    return { board: time.board, ticks: time.ticks, players, withBots: this.firstBotTick <= decidedTick };
  }
}
