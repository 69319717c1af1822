const utf8 = new TextEncoder();
/** Kept free past the end, so that whole words can be read and written there. */
const SLACK_BYTES = 8;

/** The bits needed to write every value from 0 to `highest`. */
export function bitsFor(highest: number): number {
  return 32 - Math.clz32(highest);
}

/**
 * Packs values into bytes, lowest bit first. It grows as needed, and is meant to be reused.
 *
 * A transaction is `const mark = writer.bitLength`, some writes, and `rewind(mark)` to take them back.
 */
export class BitWriter {
  /** Every bit at or past `bitLength` is zero, so writing only has to OR. */
  private buffer = new Uint8Array(256);
  private view = new DataView(this.buffer.buffer);
  private position = 0;

  get bitLength(): number {
    return this.position;
  }

  get byteLength(): number {
    return (this.position + 7) >>> 3;
  }

  /** Writes the low `count` bits of `value`, 32 at most. */
  bits(value: number, count: number): void {
    this.fill(this.reserve(count), value, count);
  }

  /** Writes one bit and returns it, so that it can guard what follows. */
  flag(value: boolean): boolean {
    const at = this.reserve(1);
    if (value) this.buffer[at >>> 3] = (this.buffer[at >>> 3] ?? 0) | (1 << (at & 7));
    return value;
  }

  /** Writes 0 to 2³²−1 as an exponential Golomb code: values below 2^`order` take `order` + 1 bits. */
  unsigned(value: number, order = 0): void {
    const high = (value >>> order) + 1;
    const width = high > 0xffffffff ? 32 : 31 - Math.clz32(high);
    this.reserve(width);
    this.bits(1, 1);
    this.bits(high, width);
    this.bits(value, order);
  }

  /** Writes a 32-bit integer, in few bits when it is near zero. */
  signed(value: number, order = 0): void {
    this.unsigned(((value << 1) ^ (value >> 31)) >>> 0, order);
  }

  /** Writes bytes after their count. */
  bytes(value: Uint8Array): void {
    this.unsigned(value.length, 4);
    this.append(value, value.length * 8);
  }

  text(value: string): void {
    this.bytes(utf8.encode(value));
  }

  /** Writes the first `count` bits of `source`, with no length. */
  append(source: Uint8Array, count: number): void {
    const whole = count >>> 3;
    const start = this.reserve(whole * 8);
    const shift = start & 7;
    const buffer = this.buffer;
    let at = start >>> 3;
    let carry = buffer[at] ?? 0;
    for (let index = 0; index < whole; index++) {
      carry |= (source[index] ?? 0) << shift;
      buffer[at++] = carry;
      carry >>>= 8;
    }
    buffer[at] = carry;
    this.bits(source[whole] ?? 0, count & 7);
  }

  /** Leaves `count` zero bits and returns their position, for `fill`. */
  reserve(count: number): number {
    const start = this.position;
    this.position += count;
    const needed = (this.position >>> 3) + SLACK_BYTES;
    if (needed > this.buffer.length) {
      const grown = new Uint8Array(needed * 2);
      grown.set(this.buffer);
      this.buffer = grown;
      this.view = new DataView(grown.buffer);
    }
    return start;
  }

  /** Sets bits left by `reserve`. Each may be filled once. */
  fill(position: number, value: number, count: number): void {
    const buffer = this.buffer;
    let rest = count === 32 ? value >>> 0 : value & ((1 << count) - 1);
    let at = position >>> 3;
    let shift = position & 7;
    while (rest !== 0) {
      buffer[at] = (buffer[at] ?? 0) | (rest << shift);
      rest >>>= 8 - shift;
      shift = 0;
      at++;
    }
  }

  /** Takes back everything written since `bitLength` was `mark`. */
  rewind(mark: number): void {
    const at = mark >>> 3;
    this.buffer[at] = (this.buffer[at] ?? 0) & ((1 << (mark & 7)) - 1);
    const { view, byteLength } = this;
    for (let from = at + 1; from < byteLength; from += 4) view.setInt32(from, 0);
    this.position = mark;
  }

  /** Writes everything that `other` holds. */
  appendWriter(other: BitWriter): void {
    const start = this.reserve(other.position);
    const shift = start & 7;
    const { view } = this;
    const { view: source, byteLength } = other;
    let at = start >>> 3;
    let carry = view.getUint8(at);
    for (let from = 0; from < byteLength; from += 4, at += 4) {
      const word = source.getInt32(from, true);
      view.setInt32(at, carry | (word << shift), true);
      carry = (word >>> 1) >>> (31 - shift);
    }
    view.setUint8(at, carry);
  }

  copy(): BitWriter {
    const copy = new BitWriter();
    copy.appendWriter(this);
    return copy;
  }

  /** A copy of what was written, padded with zero bits to a whole byte. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.buffer.slice(0, this.byteLength);
  }

  /** The same bytes with no copy. They are good until the next write. */
  peek(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer.buffer, 0, this.byteLength);
  }
}
