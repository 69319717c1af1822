/** A count stays up this long after its last blow. */
const LINGER_TICKS = 80;

/** Follows the run of blows that one fighter takes without a chance to act. */
export class Combo {
  /** Of the run that is on, or else of the last one. */
  hits = 0;
  damage = 0;
  private seenCombo = 0;
  private seenDamage: number | undefined;
  private struckTick = -Infinity;

  /** Call it each frame with the fighter's own values. A rollback may lower either. */
  follow({ combo, damage }: { readonly combo: number; readonly damage: number }, tick: number): void {
    const added = damage - (this.seenDamage ?? damage);
    if (combo > 0 && (combo !== this.seenCombo || added !== 0)) {
      const isNew = this.seenCombo === 0 || (combo <= this.seenCombo && added > 0 && combo === 1);
      this.damage = Math.max(0, (isNew ? 0 : this.damage) + added);
      this.hits = combo;
      this.struckTick = tick;
    }
    this.seenCombo = combo;
    this.seenDamage = damage;
  }

  /** Whether it is worth a mention at `tick`. */
  isFresh(tick: number): boolean {
    return this.hits >= 2 && tick < this.struckTick + LINGER_TICKS;
  }
}
