import type { Presence } from "./presence.ts";
import { isBlank, type UserState } from "./user-state.ts";

/** Users' states by id, to change in place. */
export type Drafts = Map<string, UserState>;

/** Changes users' states atomically, against whatever other processes are doing. */
export class Ledger {
  private readonly presence: Presence;
  /** Each user's latest change in this process, while it is under way. */
  private readonly latest = new Map<string, Promise<unknown>>();

  constructor(presence: Presence) {
    this.presence = presence;
  }

  /**
   * Runs `change` on these users' states and writes them, all or none. If another process wrote first it runs
   * again, so it must touch nothing else. If it throws, nothing is written. One user's changes keep their order.
   */
  update<T>(ids: readonly string[], change: (drafts: Drafts) => T): Promise<T> {
    const result = Promise.all(ids.map((id) => this.latest.get(id))).then(() => this.apply(ids, change));
    const forget = (): void => {
      for (const id of ids) if (this.latest.get(id) === settled) this.latest.delete(id);
    };
    const settled = result.then(forget, forget);
    for (const id of ids) this.latest.set(id, settled);
    return result;
  }

  isWriting(id: string): boolean {
    return this.latest.has(id);
  }

  /** Resolves when each change that was asked for so far has been written, or has failed. */
  async settled(): Promise<void> {
    await Promise.all(this.latest.values());
  }

  private async apply<T>(ids: readonly string[], change: (drafts: Drafts) => T): Promise<T> {
    for (;;) {
      const rows = await this.presence.read(ids);
      const before = JSON.stringify(rows);
      const drafts: Drafts = new Map(rows.flatMap(({ id, state }) => (state ? [[id, state]] : [])));
      const result = change(drafts);
      const next = rows.map(({ id, revision }) => {
        const state = drafts.get(id);
        return { id, revision, state: state && !isBlank(state) ? state : undefined };
      });
      if (JSON.stringify(next) === before || (await this.presence.swap(next))) return result;
    }
  }
}
