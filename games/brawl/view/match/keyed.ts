/** What is kept for each entity, by `scene.key`, for as long as it is asked for in every frame. */
export class Keyed<Kept> {
  private readonly entries = new Map<number, { readonly kept: Kept; wanted: boolean }>();

  constructor(private readonly dispose: (kept: Kept) => void = () => {}) {}

  get(key: number): Kept | undefined {
    const entry = this.entries.get(key);
    if (entry) entry.wanted = true;
    return entry?.kept;
  }

  /** Disposes of whatever had the key. */
  set(key: number, kept: Kept): Kept {
    const before = this.entries.get(key);
    if (before) this.dispose(before.kept);
    this.entries.set(key, { kept, wanted: true });
    return kept;
  }

  /** Ends a frame: disposes of all that nobody asked for in it. */
  sweep(): void {
    for (const [key, entry] of this.entries) {
      if (!entry.wanted) {
        this.dispose(entry.kept);
        this.entries.delete(key);
      }
      entry.wanted = false;
    }
  }

  clear(): void {
    for (const { kept } of this.entries.values()) this.dispose(kept);
    this.entries.clear();
  }
}
