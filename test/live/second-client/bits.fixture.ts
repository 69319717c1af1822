// "Bits" in docs/protocol.md.

export const widthOf = (value) => (value === 0 ? 0 : value.toString(2).length);

export class Reader {
  at = 0;

  constructor(data) {
    this.data = data;
  }

  get left() {
    return this.data.length * 8 - this.at;
  }

  u(count) {
    if (count > this.left) throw new Error("read past the end of a packet");
    let value = 0;
    for (let bit = 0; bit < count; bit++, this.at++) {
      value += ((this.data[this.at >> 3] >> (this.at & 7)) & 1) * 2 ** bit;
    }
    return value;
  }

  flag() {
    return this.u(1) === 1;
  }

  ue(k) {
    let width = 0;
    while (!this.flag()) width++;
    return (2 ** width + this.u(width) - 1) * 2 ** k + this.u(k);
  }

  se(k) {
    const value = this.ue(k);
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  bytes() {
    return Buffer.from(Array.from({ length: this.ue(4) }, () => this.u(8)));
  }

  text() {
    return this.bytes().toString("utf8");
  }
}

export class Writer {
  bits = [];

  u(count, value) {
    for (let bit = 0; bit < count; bit++) this.bits.push(Math.floor(value / 2 ** bit) & 1);
    return this;
  }

  flag(set) {
    return this.u(1, set ? 1 : 0);
  }

  ue(k, value) {
    const high = Math.floor(value / 2 ** k) + 1;
    const width = widthOf(high) - 1;
    return this.u(width, 0).flag(true).u(width, high).u(k, value);
  }

  se(k, value) {
    return this.ue(k, value < 0 ? -2 * value - 1 : 2 * value);
  }

  finish() {
    const data = Buffer.alloc(Math.ceil(this.bits.length / 8));
    for (const [at, bit] of this.bits.entries()) data[at >> 3] |= bit << (at & 7);
    return data;
  }
}

/** The number nearest to `near` that ends in these 12 bits. */
export const widen = (low, near) => near + (((low - near) << 20) >> 20);
