/** Bytes from the other end that break the protocol. It is the only error that decoders throw. */
export class WireError extends Error {
  override readonly name = "WireError";
}

// A leading U+FEFF is part of the text: dropping it would make the two ends differ.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Reads what a `BitWriter` wrote. It never reads past the end, nor allocates more than it was given. */
export class BitReader {
  private readonly buffer: Uint8Array;
  private position = 0;

  constructor(buffer: Uint8Array) {
    this.buffer = buffer;
  }

  get bitsLeft(): number {
    return this.buffer.length * 8 - this.position;
  }

  /** Reads `count` bits, 32 at most, as an unsigned number. */
  bits(count: number): number {
    if (count > this.bitsLeft) throw new WireError("the packet ends too soon");
    let at = this.position >>> 3;
    let filled = 8 - (this.position & 7);
    let value = (this.buffer[at] ?? 0) >>> (8 - filled);
    for (; filled < count; filled += 8) value |= (this.buffer[++at] ?? 0) << filled;
    this.position += count;
    return count === 32 ? value >>> 0 : value & ((1 << count) - 1);
  }

  flag(): boolean {
    return this.bits(1) === 1;
  }

  unsigned(order = 0): number {
    let width = 0;
    while (!this.flag()) {
      if (++width > 32) throw new WireError("a number is longer than 32 bits");
    }
    const high = (width === 32 ? 0x100000000 : (1 << width) >>> 0) + this.bits(width) - 1;
    const value = high * (1 << order) + this.bits(order);
    if (value > 0xffffffff) throw new WireError("a number is longer than 32 bits");
    return value;
  }

  signed(order = 0): number {
    const folded = this.unsigned(order);
    return (folded >>> 1) ^ -(folded & 1);
  }

  /** Reads an unsigned number that must not pass `limit`. `what` names it in the error. */
  atMost(limit: number, what: string, order = 0): number {
    const value = this.unsigned(order);
    if (value > limit) throw new WireError(`${what} is ${value}, past the limit of ${limit}`);
    return value;
  }

  bytes(): Uint8Array {
    const length = this.unsigned(4);
    if (length * 8 > this.bitsLeft) throw new WireError("the packet ends too soon");
    const value = new Uint8Array(length);
    for (let index = 0; index < length; index++) value[index] = this.bits(8);
    return value;
  }

  text(): string {
    return utf8.decode(this.bytes());
  }
}
