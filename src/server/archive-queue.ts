import type { Logger } from "pino";
import type { Retention } from "./store/replays.ts";
import type { EndedMatch } from "./store/save-match.ts";
import type { Store } from "./store/store.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;
/** While the store is failing, replays past this are dropped. Results never are. */
const MOST_WAITING_BYTES = 256 << 20;
/** Between sweeps, replays are trimmed each time that this much of their bound has been written. */
const TRIM_EVERY_SHARE = 0.01;

/** Writes matches as they end, and tries again until each is written. */
export class ResultQueue {
  private readonly store: Store;
  private readonly retention: Retention;
  private readonly log: Logger;
  private readonly waiting = new Set<EndedMatch>();
  private waitingBytes = 0;
  private untrimmedBytes = 0;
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
    const fits = bytes <= this.retention.mostBytes && this.waitingBytes + bytes <= MOST_WAITING_BYTES;
    if (fits) this.waitingBytes += bytes;
    this.waiting.add(fits ? match : { ...match, replay: undefined });
    if (!this.retry) this.lastPass = this.lastPass.then(() => (this.retry ? undefined : this.pass()));
  }

  /** Resolves when all that was added is written, or waits for a retry. */
  settled(): Promise<void> {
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

  private flush(): Promise<void> {
    this.lastPass = this.lastPass.then(() => this.pass());
    return this.lastPass;
  }

  /** Tries once to write all that waits. It never rejects. */
  private async pass(): Promise<void> {
    clearTimeout(this.retry);
    this.retry = undefined;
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
    if (this.untrimmedBytes <= this.retention.mostBytes * TRIM_EVERY_SHARE) return;
    this.untrimmedBytes = 0;
    await this.store.replays
      .trim(this.retention)
      .catch((error: unknown) => this.log.warn({ err: error }, "old replays could not be deleted"));
  }

  private async write(match: EndedMatch): Promise<void> {
    await this.store.matches.save(match);
    this.waiting.delete(match);
    const bytes = match.replay?.length ?? 0;
    this.waitingBytes -= bytes;
    this.untrimmedBytes += bytes;
    this.retryMs = FIRST_RETRY_MS;
    this.log.debug({ match: match.id, game: match.game }, "match stored");
  }
}
