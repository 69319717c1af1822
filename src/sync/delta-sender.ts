import type { BitWriter } from "../wire/bit-writer.ts";
import type { TextWriter } from "../wire/row-codec.ts";
import { type StringEntry, StringSender } from "../wire/string-table.ts";
import { Holdings } from "./holdings.ts";
import type { SnapshotSource } from "./snapshot-source.ts";

/** The end mark and the hash. */
export const TRAILER_BYTES = 5;

/** What one snapshot held, for when it is acknowledged. */
export interface Contents {
  /** The strings that it spelt out. */
  readonly defined: StringEntry[];
  /** The slots that had changed, and for which it had no room. */
  readonly deferred: number[];
  /** Writes a string by this client's table. */
  readonly texts: TextWriter;
  usesStrings: boolean;
}

/**
 * Writes one client's snapshots, each as the differences from what that client is known to hold.
 * Nothing is ever sent again: a lost change simply stays in the differences until it is acknowledged.
 */
export abstract class DeltaSender {
  protected readonly source: SnapshotSource;
  protected readonly holdings = new Holdings();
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
    this.strings = new StringSender();
  }

  /**
   * Writes the source's current state, and returns what to call if it arrives. Entities that would pass
   * `budgetBytes` wait for the next snapshot; a full state ignores the budget.
   */
  write(writer: BitWriter, budgetBytes = Number.POSITIVE_INFINITY): () => void {
    const { strings, startsOver } = this;
    const { tick } = this.source.current;
    if (startsOver) this.holdings.clear();
    const write: TextWriter["write"] = (to, text) => {
      contents.usesStrings = true;
      strings.write(to, text, contents.defined);
    };
    const contents: Contents = { defined: [], deferred: [], texts: { write }, usesStrings: false };
    this.writeDelta(writer, startsOver ? Number.POSITIVE_INFINITY : budgetBytes, contents);
    return () => {
      if (strings !== this.strings) return;
      strings.acknowledge(contents.defined);
      this.holdings.acknowledge(tick, contents.deferred);
    };
  }

  protected abstract writeDelta(writer: BitWriter, budgetBytes: number, contents: Contents): void;
}
