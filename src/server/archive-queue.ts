import type { Logger } from "pino";
import type { ResultFolder } from "./result-folder.ts";
import { DatabaseAway } from "./store/database-away.ts";
import type { Retention } from "./store/replays.ts";
import type { EndedMatch } from "./store/save-match.ts";
import type { Store } from "./store/store.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;
/** While the store is failing, replays past this are dropped. Results never are. */
const MOST_WAITING_BYTES = 256 << 20;
/** Between sweeps, replays are trimmed each time that this much of their bound has been written. */
const TRIM_EVERY_SHARE = 0.01;

/** One that was found on disk has only its file. */
interface Waiting {
  readonly match?: EndedMatch;
  readonly file?: string;
  readonly flushed?: Promise<void>;
  /** Set once the store has refused it. It then has a clock of its own, and does not hold up the others. */
  retry?: { readonly atMs: number; readonly afterMs: number };
}

/**
 * Puts each match on disk as it ends, and then into the store, in order, trying until that succeeds.
 * A crash may make it save a match twice, which the store ignores.
 */
export class ResultQueue {
  private readonly store: Store;
  private readonly retention: Retention;
  private readonly log: Logger;
  private readonly folder: ResultFolder | undefined;
  private readonly waiting = new Set<Waiting>();
  private waitingBytes = 0;
  private untrimmedBytes = 0;
  private lastFlush = Promise.resolve();
  private lastPass = Promise.resolve();
  private isPassDue = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(store: Store, retention: Retention, log: Logger, folder?: ResultFolder) {
    this.store = store;
    this.retention = retention;
    this.log = log;
    this.folder = folder;
  }

  get length(): number {
    return this.waiting.size;
  }

  /** When it returns, the result outlasts this process. */
  add(ended: EndedMatch): void {
    const bytes = ended.replay?.length ?? 0;
    const fits = bytes <= this.retention.mostBytes && this.waitingBytes + bytes <= MOST_WAITING_BYTES;
    if (fits) this.waitingBytes += bytes;
    const match = fits ? ended : { ...ended, replay: undefined };
    const file = this.folder?.put(match);
    if (file) this.lastFlush = this.lastFlush.then(() => this.folder?.flush(file));
    this.waiting.add({ match, file, flushed: this.lastFlush });
    this.startPass();
  }

  /** Takes up the results that an earlier process, or another on the same folder, has left. */
  async recover(): Promise<void> {
    const files = (await this.folder?.list()) ?? [];
    const known = new Set([...this.waiting].map(({ file }) => file));
    for (const file of files) if (!known.has(file)) this.waiting.add({ file });
    this.startPass();
  }

  /** Resolves when all that was added is written, or waits for a retry. */
  settled(): Promise<void> {
    return this.lastPass;
  }

  /** Tries everything once more. What is neither stored nor on disk goes into the log, whole but for its replay. */
  async close(): Promise<void> {
    for (const each of this.waiting) each.retry = undefined;
    this.startPass();
    await Promise.all([this.lastPass, this.lastFlush]);
    clearTimeout(this.timer);
    const onDisk = [...this.waiting].filter(({ file }) => file).length;
    if (onDisk > 0)
      this.log.warn({ results: onDisk, folder: this.folder?.path }, "results wait for the next start");
    for (const { match, file } of this.waiting)
      if (!file) this.log.error({ match: { ...match, replay: undefined } }, "a result was not stored");
    this.waiting.clear();
  }

  private startPass(): void {
    if (this.isPassDue) return;
    this.isPassDue = true;
    this.lastPass = this.lastPass.then(() => this.pass());
  }

  /** Tries once to write all that is due. It never rejects. */
  private async pass(): Promise<void> {
    clearTimeout(this.timer);
    this.isPassDue = false;
    for (const each of [...this.waiting]) {
      if (each.retry && each.retry.atMs > performance.now()) continue;
      try {
        await this.write(each);
      } catch (error) {
        if (error instanceof DatabaseAway) break;
        const afterMs = each.retry ? Math.min(LONGEST_RETRY_MS, each.retry.afterMs * 2) : FIRST_RETRY_MS;
        each.retry = { atMs: performance.now() + afterMs, afterMs };
        const facts = { err: error, match: each.match?.id, file: each.file, waiting: this.waiting.size };
        if (afterMs === FIRST_RETRY_MS) this.log.error(facts, "a result waits to be stored");
      }
    }
    if (this.waiting.size > 0) this.timer = setTimeout(() => this.startPass(), FIRST_RETRY_MS).unref();
    if (this.untrimmedBytes <= this.retention.mostBytes * TRIM_EVERY_SHARE) return;
    this.untrimmedBytes = 0;
    await this.store.replays
      .trim(this.retention)
      .catch((error: unknown) => this.log.warn({ err: error }, "old replays could not be deleted"));
  }

  private async write(waiting: Waiting): Promise<void> {
    const { file } = waiting;
    await waiting.flushed;
    const match = waiting.match ?? (file ? await this.folder?.read(file) : undefined);
    if (match) {
      await this.store.matches.save(match);
      if (file) await this.folder?.remove(file);
      this.untrimmedBytes += match.replay?.length ?? 0;
      this.log.debug({ match: match.id, game: match.game }, "match stored");
    }
    this.waiting.delete(waiting);
    this.waitingBytes -= waiting.match?.replay?.length ?? 0;
  }
}
