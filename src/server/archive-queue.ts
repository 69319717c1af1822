import type { Logger } from "pino";
import type { Retention } from "./store/replays.ts";
import type { EndedMatch } from "./store/save-match.ts";
import type { Store } from "./store/store.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;
/** While the store is failing, replays past this are dropped. Results never are. */
const MOST_WAITING_BYTES = 256 << 20;

/** Writes matches as they end, and tries again until each is written. */
export class ResultQueue {
  private readonly store: Store;
  private readonly retention: Retention;
  private readonly log: Logger;
  private readonly waiting = new Set<EndedMatch>();
  private waitingBytes = 0;
  private lastPass = Promise.resolve();
  private retry: NodeJS.Timeout | undefined;
  private retryMs = FIRST_RETRY_MS;

  constructor(store: Store, retention: Retention, log: Logger) {
    this.store = store;
    this.retention = retention;
    this.log = log;
  }

  add(match: EndedMatch): void {
    const bytes = match.replay?.length ?? 0;
    const fits = this.waitingBytes + bytes <= MOST_WAITING_BYTES;
    if (fits) this.waitingBytes += bytes;
    this.waiting.add(fits ? match : { ...match, replay: undefined });
    void this.flush();
  }

  /** Tries once to write all that waits. It never rejects. */
  flush(): Promise<void> {
    this.lastPass = this.lastPass.then(() => this.pass());
    return this.lastPass;
  }

  /** What cannot be written even now goes into the log, whole but for its replay. */
  async close(): Promise<void> {
    await this.flush();
    clearTimeout(this.retry);
    for (const match of this.waiting)
      this.log.error({ match: { ...match, replay: undefined } }, "a result was not stored");
    this.waiting.clear();
  }

  private async pass(): Promise<void> {
    if (this.waiting.size === 0) return;
    clearTimeout(this.retry);
    for (const match of this.waiting) {
      try {
        await this.write(match);
      } catch (error) {
        this.log.error(
          { err: error, match: match.id, waiting: this.waiting.size },
          "a result waits to be stored",
        );
        // It goes to the back, so that one which can never be written does not hold up the others.
        this.waiting.delete(match);
        this.waiting.add(match);
        this.retry = setTimeout(() => void this.flush(), this.retryMs).unref();
        this.retryMs = Math.min(LONGEST_RETRY_MS, this.retryMs * 2);
        return;
      }
    }
    await this.store.replays
      .trim(this.retention)
      .catch((error: unknown) => this.log.warn({ err: error }, "old replays could not be deleted"));
  }

  private async write(match: EndedMatch): Promise<void> {
    await this.store.matches.save(match);
    this.waiting.delete(match);
    this.waitingBytes -= match.replay?.length ?? 0;
    this.retryMs = FIRST_RETRY_MS;
    this.log.debug({ match: match.id, game: match.game }, "match stored");
  }
}
