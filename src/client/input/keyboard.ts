interface Key {
  /** As of the last sample. */
  down: boolean;
  /** Presses and releases that no sample has shown yet. */
  unseen: number;
  /** Larger for a later press. */
  order: number;
}

/** A press and a release, and a press again: more than that in one tick is a stalled page, not a player. */
const MOST_UNSEEN = 3;

/** Keys by their `KeyboardEvent.code`. A tap that falls between two samples still shows in one. */
export class Keyboard {
  private readonly keys = new Map<string, Key>();
  private presses = 0;

  set(code: string, down: boolean): void {
    const key = this.keys.get(code) ?? { down: false, unseen: 0, order: 0 };
    this.keys.set(code, key);
    const isDown = key.down !== (key.unseen % 2 === 1);
    if (down === isDown) return;
    key.unseen += key.unseen < MOST_UNSEEN ? 1 : -1;
    if (down) key.order = ++this.presses;
  }

  releaseAll(): void {
    for (const code of this.keys.keys()) this.set(code, false);
  }

  /** Forgets taps that happened while nothing was sampling. */
  settle(): void {
    for (const key of this.keys.values()) key.unseen %= 2;
  }

  /** Moves on by one tick. */
  sample(): void {
    for (const key of this.keys.values()) {
      if (key.unseen === 0) continue;
      key.unseen--;
      key.down = !key.down;
    }
  }

  /** Above 0 if any of these keys is down, and larger the later it was pressed. */
  held(codes: readonly string[]): number {
    return Math.max(
      0,
      ...codes.map((code) => (this.keys.get(code)?.down ? (this.keys.get(code)?.order ?? 0) : 0)),
    );
  }

  /** −1, 0 or 1. When both directions are held, the later press wins. */
  direction(negative: readonly string[], positive: readonly string[]): number {
    return Math.sign(this.held(positive) - this.held(negative));
  }
}
