import { SENT_BACK } from "../protocol/sent-back.ts";
import type { Host } from "../room/host.ts";

/** How long a last match's results stay up. */
const RESULTS_MS = 5000;
/** An endless game has no better moment to wait for, so its players get only this warning. */
const ENDLESS_MS = 30_000;

function inWords(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds >= 120) return `${Math.floor(seconds / 60)} minutes`;
  return seconds === 1 ? "a second" : `${seconds} seconds`;
}

/** The last stretch of a room whose server is leaving: it tells the players, and says when the room is done. */
export class Retirement {
  private readonly host: Host;
  private closesAtMs = Number.POSITIVE_INFINITY;

  constructor(host: Host, isEndless: boolean, deadlineMs: number, nowMs: number) {
    this.host = host;
    if (isEndless) this.closesAtMs = Math.min(deadlineMs, nowMs + ENDLESS_MS);
    const latest = Number.isFinite(deadlineMs) ? `, or in ${inWords(deadlineMs - nowMs)}` : "";
    const when = isEndless ? `in ${inWords(this.closesAtMs - nowMs)}` : `after this match${latest}`;
    host.retire(
      `The server is restarting. This room closes ${host.phase === "playing" ? when : "in a moment"}.`,
    );
  }

  whyClosed(nowMs: number): string | undefined {
    const { phase } = this.host;
    if (phase === "finished") this.closesAtMs = Math.min(this.closesAtMs, nowMs + RESULTS_MS);
    return phase === "waiting" || nowMs >= this.closesAtMs ? SENT_BACK.restart : undefined;
  }
}
