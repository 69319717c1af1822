import { type BitReader, WireError } from "./bit-reader.ts";
import type { BitWriter } from "./bit-writer.ts";

const ID_BITS = 8;
export const STRING_TABLE_SIZE = 1 << ID_BITS;

export interface StringEntry {
  readonly id: number;
  readonly text: string;
  known: boolean;
}

/**
 * Sends a string in full until a packet that held it is acknowledged, and from then on only its number.
 * When the table is full the oldest string gives up its number.
 *
 * The reader must drop packets older than the newest that it has read, or a number could mean two things.
 */
export class StringSender {
  /** In order of age, as a Map keeps it. */
  private readonly entries = new Map<string, StringEntry>();
  private nextId = 0;

  /**
   * `defined` lists what this packet has spelt out so far. Shorten it when taking a write back,
   * and pass it to `acknowledge` once the packet has arrived.
   */
  write(writer: BitWriter, text: string, defined: StringEntry[]): void {
    const entry = this.entries.get(text) ?? this.admit(text);
    writer.bits(entry.id, ID_BITS);
    if (writer.flag(!entry.known && !defined.includes(entry))) {
      writer.text(text);
      defined.push(entry);
    }
  }

  acknowledge(defined: readonly StringEntry[]): void {
    for (const entry of defined) entry.known = true;
  }

  private admit(text: string): StringEntry {
    if (this.entries.size === STRING_TABLE_SIZE) {
      const [oldest = ""] = this.entries.keys();
      this.entries.delete(oldest);
    }
    const entry = { id: this.nextId, text, known: false };
    this.nextId = (this.nextId + 1) % STRING_TABLE_SIZE;
    this.entries.set(text, entry);
    return entry;
  }
}

/** The other end of a `StringSender`. */
export class StringReceiver {
  private readonly texts = new Map<number, string>();

  read(reader: BitReader): string {
    const id = reader.bits(ID_BITS);
    if (reader.flag()) this.texts.set(id, reader.text());
    const text = this.texts.get(id);
    if (text === undefined) throw new WireError(`string ${id} was never sent`);
    return text;
  }
}
