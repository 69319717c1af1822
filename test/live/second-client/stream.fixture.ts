// "The coded stream" in docs/protocol.md. A key is a string.

export class Stream {
  range = 2 ** 24;
  point = 0;

  /** It changes `odds`, a map from keys to `{ chance, uses }`. */
  constructor(reader, odds) {
    this.reader = reader;
    this.odds = odds;
    for (let count = 0; count < 3; count++) this.pull();
  }

  pull() {
    for (let bit = 0; bit < 8; bit++)
      this.point = this.point * 2 + this.reader.u(Math.min(1, this.reader.left));
  }

  refill() {
    for (; this.range < 2 ** 16; this.range *= 256) this.pull();
  }

  yes(...parts) {
    const key = parts.join();
    const { chance, uses } = this.odds.get(key) ?? { chance: 2048, uses: 0 };
    const bound = Math.floor((Math.floor(this.range / 16) * chance) / 256);
    const isTrue = this.point < bound;
    this.range = isTrue ? bound : this.range - bound;
    if (!isTrue) this.point -= bound;
    this.refill();
    const rate = uses < 15 ? Math.floor(65_536 / (uses + 1.5)) : 2048;
    const step = Math.floor(((isTrue ? 4096 - chance : chance) * rate) / 65_536);
    this.odds.set(key, { chance: isTrue ? chance + step : chance - step, uses: uses + 1 });
    return isTrue;
  }

  plain(count) {
    let value = 0;
    for (let left = count; left > 0; left -= 8) {
      const parts = 2 ** Math.min(8, left);
      this.range = Math.floor(this.range / parts);
      value = value * parts + Math.floor(this.point / this.range);
      this.point %= this.range;
      this.refill();
    }
    return value;
  }

  tree(key, depth) {
    let node = 1;
    for (let bit = 0; bit < depth; bit++) node = 2 * node + Number(this.yes(key, node));
    return node - 2 ** depth;
  }

  count(key, set = 0) {
    let width = 0;
    while (width < 31 && this.yes(key, "width", set, Math.min(width, 15))) width++;
    return 2 ** width - 1 + (width <= 4 ? this.tree(`${key},digits,${width}`, width) : this.plain(width));
  }
}
