import { TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import type { BitWriter } from "../wire/bit-writer.ts";
import { type StringEntry, StringSender } from "../wire/string-table.ts";
import { type Brief, Encoding } from "./codec/encoding.ts";
import { BASELINE_TICKS } from "./codec/entity-coder.ts";
import { LessonShelf, type Lessons } from "./codec/lessons.ts";
import { type Entry, Listing } from "./codec/listing.ts";
import { Holdings } from "./holdings.ts";
import type { SnapshotSource } from "./snapshot-source.ts";

export const AGE_ORDER = 2;
/** The baseline's age at its longest, and two flags. */
const HEADER_BITS = 15;
/** What is left after a cut is coded a little differently. Cutting this much more mostly saves another try. */
const SPARE_BITS = 16;
const NONE: readonly never[] = [];

const listing = new Listing();
const unshared = new Encoding();

/**
 * Writes one client's snapshots, each as the differences from what that client is known to hold.
 * Nothing is ever sent again: a lost change simply stays in the differences until it is acknowledged.
 */
export abstract class DeltaSender {
  protected readonly source: SnapshotSource;
  protected readonly holdings = new Holdings();
  /** The tick of the snapshot before the one that is being written. */
  protected writtenTick = -1;
  /** The slots that had changed, and for which the last snapshot had no room. */
  protected deferred: readonly number[] = NONE;
  private readonly shelf = new LessonShelf();
  private strings = new StringSender();

  constructor(source: SnapshotSource) {
    this.source = source;
  }

  /** The newest tick that the client is known to hold, or −1. */
  get ackedTick(): number {
    return this.holdings.usual.newer;
  }

  /** Whether the next snapshot will be a full state. */
  get startsOver(): boolean {
    return this.source.history.at(this.ackedTick) === undefined;
  }

  /** Forgets what the client holds, and ignores acknowledgements of what was sent before. */
  reset(): void {
    this.holdings.clear();
    this.shelf.dropBefore(Number.POSITIVE_INFINITY);
    this.strings = new StringSender();
  }

  /**
   * Writes the source's current state, and returns what to call if it arrives. Entities that would pass
   * `budgetBytes` wait for the next snapshot; a full state ignores the budget. Nothing may be written after it.
   */
  write(writer: BitWriter, budgetBytes = Number.POSITIVE_INFINITY): () => void {
    const { source, holdings, shelf, strings, startsOver } = this;
    const { tick } = source.current;
    if (startsOver) holdings.clear();
    const { newer } = holdings.usual;
    shelf.dropBefore(startsOver ? tick - BASELINE_TICKS : newer);
    const budgetBits = startsOver ? Number.POSITIVE_INFINITY : budgetBytes * 8 - HEADER_BITS;
    this.deferred = NONE;
    const encoding = this.encode(shelf.at(newer), budgetBits);
    if (encoding.lessons) shelf.keep(tick, encoding.lessons);
    source.keepFor(this, startsOver ? shelf.oldestTick : holdings.oldestTick);
    this.writtenTick = tick;

    writer.unsigned(startsOver ? 0 : tick - newer, AGE_ORDER);
    if (!startsOver) writer.flag(encoding.from !== undefined);
    const defined: StringEntry[] = [];
    for (const text of encoding.strings) {
      writer.flag(true);
      strings.write(writer, text, defined);
    }
    writer.flag(false);
    writer.appendWriter(encoding.bits);
    const { deferred } = this;
    return () => {
      if (strings !== this.strings) return;
      strings.acknowledge(defined);
      holdings.acknowledge(tick, deferred);
    };
  }

  /** Adds, in order of name, each entity of which the client may lack something. */
  protected abstract list(listing: Listing): void;
  /** The hash of all that the client will hold, if nothing waits. */
  protected abstract hash(): number;
  /** Hears of the entries that must wait. */
  protected abstract postpone(entries: readonly Entry[]): void;

  /** Makes the snapshot for this client alone. */
  protected encode(lessons: Lessons | undefined, budgetBits: number, encoding = unshared): Encoding {
    const { current: state, history, drafts } = this.source;
    const { usual, lagging } = this.holdings;
    listing.count = 0;
    this.list(listing);
    const hash = state.tick % TICKS_PER_SECOND === 0 ? this.hash() : undefined;
    const brief: Brief = { state, history, drafts, usual, mixed: lagging.size > 0, lessons, hash };
    encoding.make(brief, listing);
    if (encoding.mostBits <= budgetBits) return encoding;

    const postponed: Entry[] = [];
    while (encoding.mostBits > budgetBits) {
      const more = listing.postpone(encoding.mostBits - budgetBits + SPARE_BITS);
      if (more.length === 0) break;
      for (const entry of more) postponed.push(entry);
      encoding.make({ ...brief, hash: undefined }, listing);
    }
    this.deferred = postponed.map(({ slot }) => slot);
    this.postpone(postponed);
    return encoding;
  }
}
