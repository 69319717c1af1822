import { useLayoutEffect, useState } from "preact/hooks";

/** A value that outlives components. Those that read it with `useCell` are drawn again when it is replaced. */
export class Cell<T> {
  private held: T;
  private readonly watchers = new Set<() => void>();

  constructor(value: T) {
    this.held = value;
  }

  get value(): T {
    return this.held;
  }

  set value(value: T) {
    if (value === this.held) return;
    this.held = value;
    for (const watcher of this.watchers) watcher();
  }

  /** Returns the way to stop. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  /** Resolves when the value is next replaced. */
  change(): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.watch(() => {
        stop();
        resolve();
      });
    });
  }
}

export function useCell<T>(cell: Cell<T>): T {
  const [, hold] = useState(() => cell.value);
  useLayoutEffect(() => {
    const refresh = (): void => hold(() => cell.value);
    refresh();
    return cell.watch(refresh);
  }, [cell]);
  return cell.value;
}
