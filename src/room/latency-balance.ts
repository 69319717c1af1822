/** Players would feel a delay that kept changing. */
const ADJUST_EVERY_MS = 10_000;
/** The first round trips of a link are too few to go by. */
const FIRST_ADJUSTMENT_MS = 2000;

export interface Balanced {
  /** Undefined for a client that has no say: a spectator, or one that is away. */
  readonly rttMs: number | undefined;
  holdBackMs: number;
}

/**
 * Evens out a room: each player hears of the match as much later as their round trip is shorter than the
 * slowest player's, up to a cap. The host does the holding back, so a client cannot opt out.
 */
export class LatencyBalance {
  private readonly capMs: number;
  private adjustAtMs: number | undefined;

  constructor(capMs: number) {
    this.capMs = capMs;
  }

  /** Call every tick of a match. */
  update(clients: ReadonlySet<Balanced>, nowMs: number): void {
    this.adjustAtMs ??= nowMs + FIRST_ADJUSTMENT_MS;
    if (this.capMs === 0 || nowMs < this.adjustAtMs) return;
    this.adjustAtMs = nowMs + ADJUST_EVERY_MS;
    const slowestMs = Math.max(0, ...[...clients].map(({ rttMs = 0 }) => rttMs));
    for (const client of clients)
      client.holdBackMs = Math.min(this.capMs, slowestMs - (client.rttMs ?? slowestMs));
  }
}
