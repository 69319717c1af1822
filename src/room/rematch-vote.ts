import type { Member } from "./member.ts";

/** Once one player asks for a rematch, the others have this long before it starts anyway. */
const REMATCH_WAIT_MS = 20_000;

/** Decides when a room whose match is over plays again. */
export class RematchVote {
  /** As of the last `isCarried`. */
  count = 0;
  private dueMs = Number.POSITIVE_INFINITY;

  isCarried(voters: readonly Member[], nowMs: number): boolean {
    this.count = voters.filter(({ connected, wantsRematch }) => connected && wantsRematch).length;
    if (this.count === 0) {
      this.dueMs = Number.POSITIVE_INFINITY;
      return false;
    }
    this.dueMs = Math.min(this.dueMs, nowMs + REMATCH_WAIT_MS);
    // Someone who is reloading still has a say.
    return this.count === voters.filter(({ arrived }) => arrived).length || nowMs >= this.dueMs;
  }

  /** Withdraws every vote. */
  clear(members: Iterable<Member>): void {
    for (const member of members) member.wantsRematch = false;
    this.dueMs = Number.POSITIVE_INFINITY;
  }
}
