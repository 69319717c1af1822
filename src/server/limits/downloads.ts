import type { EventEmitter } from "node:events";
import type { ClientAddresses } from "./client-address.ts";
import { overLimit } from "./refusals.ts";

/** The system takes an answer of this size at once, whether or not it is read. */
const SMALL_BYTES = 16 << 10;
const MOST_BYTES = { address: 64 << 20, all: 256 << 20 } as const;
const ALL = "";

/** Limits the memory that answers hold until they are read. A buffer that many answers share is charged to the first. */
export class Downloads {
  private readonly addresses: ClientAddresses;
  private readonly heldBytes = new Map<string, number>();
  private readonly readers = new Map<object, { count: number; readonly payers: readonly string[] }>();

  constructor(addresses: ClientAddresses) {
    this.addresses = addresses;
  }

  /** Counts an answer until `lifetime` closes, or throws if there is no space for it. */
  hold(address: string, payload: string | Uint8Array, lifetime: EventEmitter): void {
    const { length } = payload;
    if (length <= SMALL_BYTES) return;
    const key = typeof payload === "string" ? lifetime : payload;
    const readers = this.readers.get(key) ?? { count: 0, payers: this.charge(address, length) };
    this.readers.set(key, readers);
    readers.count++;
    lifetime.once("close", () => {
      if (--readers.count > 0) return;
      this.readers.delete(key);
      this.add(readers.payers, -length);
    });
  }

  private charge(address: string, bytes: number): string[] {
    if ((this.heldBytes.get(address) ?? 0) >= MOST_BYTES.address)
      throw overLimit("downloads", 429, "Your address has too many downloads going. Try again in a moment.");
    if ((this.heldBytes.get(ALL) ?? 0) >= MOST_BYTES.all)
      throw overLimit("downloads", 503, "The server has too many downloads going. Try again in a moment.");
    const payers = this.addresses.isExempt(address) ? [ALL] : [ALL, address];
    this.add(payers, bytes);
    return payers;
  }

  private add(payers: readonly string[], bytes: number): void {
    for (const payer of payers) {
      const held = (this.heldBytes.get(payer) ?? 0) + bytes;
      if (held > 0) this.heldBytes.set(payer, held);
      else this.heldBytes.delete(payer);
    }
  }
}
