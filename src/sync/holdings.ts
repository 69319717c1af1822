/** The ticks of the two newest acknowledged snapshots that held an entity, or −1. */
export interface Held {
  readonly newer: number;
  readonly older: number;
}

export const NOTHING: Held = { newer: -1, older: -1 };

const firstTickOf = ({ newer, older }: Held): number => (older < 0 ? newer : older);

/** What one client is known to hold, entity by entity. */
export class Holdings {
  usual = NOTHING;
  /** Entities that did not fit into an acknowledged snapshot, and so have older baselines than the rest. */
  lagging = new Map<number, Held>();

  of(slot: number): Held {
    return (this.lagging.size > 0 && this.lagging.get(slot)) || this.usual;
  }

  /** The oldest tick that is a baseline of anything, or −1. */
  get oldestTick(): number {
    let oldest = firstTickOf(this.usual);
    if (this.lagging.size > 0)
      for (const held of this.lagging.values())
        if (held.newer >= 0) oldest = Math.min(oldest, firstTickOf(held));
    return oldest;
  }

  clear(): void {
    this.usual = NOTHING;
    this.lagging = new Map();
  }

  /** The snapshot of `tick` has arrived, without the entities in `deferred`. */
  acknowledge(tick: number, deferred: readonly number[]): void {
    if (tick <= this.usual.newer) return;
    // A deferred entity has no baseline when all that came before this snapshot has been forgotten.
    if (deferred.length > 0 && this.usual === NOTHING) return;
    if (deferred.length > 0 || this.lagging.size > 0) {
      const lagging = new Map<number, Held>();
      for (const [slot, { newer }] of this.lagging) {
        if (newer !== this.usual.newer) lagging.set(slot, { newer: tick, older: newer });
      }
      for (const slot of deferred) lagging.set(slot, this.of(slot));
      this.lagging = lagging;
    }
    this.usual = { newer: tick, older: this.usual.newer };
  }
}
