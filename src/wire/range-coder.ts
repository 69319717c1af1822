/**
 * The adaptive binary range coder of snapshots and replays. Stored replays depend on every bit of it, so it never changes.
 *
 * Writing and reading are one piece of code: each method takes the value to write and returns the value that
 * was coded. A `Decoder` ignores the first.
 */

/** Each slot is the chance of a one in 12 bits, then how often it was used in 4. Zero is a fresh slot. */
export type Model = Uint16Array;

/** How many slots of a model `unsigned` and `signed` use. */
export const NUMBER_SLOTS = 64;
/** A well-guessed decision takes a hundredth of a bit, so it is their count that bounds a reader's work. */
const MOST_DECISIONS = 1 << 26;
const LONGEST_TEXT = 1024;
const MOST_TEXTS = 1 << 16;

const WIDEST = 1 << 24;
const NARROWEST = 1 << 16;
/** In 1/65536: a slot learns fast at first. */
const RATES = Int32Array.from({ length: 16 }, (_, uses) => (uses < 15 ? 65536 / (uses + 1.5) : 2048));

/** What a stream is, for errors. */
export interface Subject {
  /** Such as "a snapshot". */
  readonly noun: string;
  error(cause: string): Error;
}

/** What a format needs of a coder. */
export interface Decisions {
  /** The bits that have been coded, to within one. */
  readonly bitCount: number;
  flag(model: Model, at: number, value: boolean): boolean;
  bits(count: number, value: number): number;
  refuse(cause: string): never;
}

/** How much of `range` a one gets. */
const shareOf = (range: number, slot: number): number => Math.imul(range >>> 4, (slot ^ 0x8000) >>> 4) >>> 8;

/** A slot once it has seen one more decision. */
function learn(slot: number, bit: number): number {
  const chance = (slot ^ 0x8000) >>> 4;
  const uses = slot & 15;
  const rate = RATES[uses] ?? 0;
  // It moves up toward 4096 for a one, and down toward 0 for a zero, rounding short either way.
  const learnt = chance + ((((bit << 12) - chance) * rate + ((bit - 1) & 0xffff)) >> 16);
  return ((learnt << 4) | (uses < 15 ? uses + 1 : 15)) ^ 0x8000;
}

/** The low `depth` bits of a value, each learnt apart for all that came before it. It uses 2^`depth` slots. */
export function codeTree(coder: Decisions, model: Model, at: number, depth: number, value: number): number {
  let node = 1;
  for (let bit = depth - 1; bit >= 0; bit--) {
    node = (node << 1) | (coder.flag(model, at + node, ((value >>> bit) & 1) === 1) ? 1 : 0);
  }
  return node - (1 << depth);
}

export abstract class Coder implements Decisions {
  decisions = 0;
  protected range = WIDEST;
  private readonly texts: string[] = [];
  private readonly textNumbers = new Map<string, number>();
  private readonly spelling: Model = new Uint16Array(NUMBER_SLOTS * 2);
  protected readonly subject: Subject;

  constructor(subject: Subject) {
    this.subject = subject;
  }

  abstract get bitCount(): number;
  /** Narrows the range to its first `bound` values if true, or else to the rest. */
  protected abstract decide(bound: number, value: boolean): boolean;
  /** Narrows the range to one of its 2^`count` equal parts, with `count` 8 at most. */
  protected abstract choose(count: number, value: number): number;

  /** Stops at something that is past the format's limits. */
  refuse(cause: string): never {
    throw this.subject.error(cause);
  }

  flag(model: Model, at: number, value: boolean): boolean {
    const slot = model[at] ?? 0;
    this.countWork();
    const coded = this.decide(shareOf(this.range, slot), value);
    model[at] = learn(slot, coded ? 1 : 0);
    return coded;
  }

  /** Up to 32 bits that cannot be guessed. */
  bits(count: number, value: number): number {
    let coded = 0;
    for (let left = count; left > 0; left -= 8) {
      const some = Math.min(8, left);
      this.countWork();
      coded = (coded << some) | this.choose(some, (value >>> (left - some)) & ((1 << some) - 1));
    }
    return coded >>> 0;
  }

  /** A 32-bit number, as its width and then its digits. Values below 32 are learnt one by one. */
  unsigned(model: Model, at: number, value: number): number {
    const given = 32 - Math.clz32(value);
    let width = codeTree(this, model, at, 5, Math.min(given, 31));
    if (width === 31) width += this.bits(1, given - 31);
    if (width < 2) return width;
    const top = 1 << (width - 1);
    const rest =
      width > 5 ? this.bits(width - 1, value) : codeTree(this, model, at + 32 + top, width - 1, value);
    return (top | rest) >>> 0;
  }

  signed(model: Model, at: number, value: number): number {
    const folded = this.unsigned(model, at, (value << 1) ^ (value >> 31));
    return (folded >>> 1) ^ -(folded & 1);
  }

  atMost(limit: number, what: string, model: Model, at: number, value: number): number {
    const coded = this.unsigned(model, at, value);
    return coded <= limit ? coded : this.refuse(`${what} is ${coded}, past the limit of ${limit}`);
  }

  /** Spelt out the first time, and from then on by number. It uses `NUMBER_SLOTS` slots. */
  text(model: Model, at: number, value: string): string {
    const { texts, spelling } = this;
    const number = this.atMost(texts.length, "a text's number", model, at, this.textNumbers.get(value) ?? 0);
    if (number > 0) return texts[number - 1] ?? "";
    if (texts.length === MOST_TEXTS) this.refuse(`${this.subject.noun} has too many texts`);
    const length = this.atMost(LONGEST_TEXT, "a text's length", spelling, 0, value.length);
    const units = Array.from({ length }, (_, index) =>
      this.unsigned(spelling, NUMBER_SLOTS, value.charCodeAt(index) ^ 0x60),
    );
    const text = String.fromCharCode(...units.map((unit) => unit ^ 0x60));
    this.textNumbers.set(text, texts.push(text));
    return text;
  }

  /** Counts as one decision. */
  countWork(): void {
    if (++this.decisions > MOST_DECISIONS) this.refuse(`${this.subject.noun} takes too long to read`);
  }
}

export class Encoder extends Coder {
  private length = 0;
  private buffer = new Uint8Array(1024);
  /** The 24 bits after those in the buffer, and above them a carry into it. */
  private low = 0;

  get bitCount(): number {
    return this.length * 8 + Math.clz32(this.range) - 7;
  }

  /** Starts another stream. Texts are still known by their numbers. */
  restart(): void {
    this.decisions = this.length = this.low = 0;
    this.range = WIDEST;
  }

  /**
   * Codes decisions that a `Tape` has noted: a slot's place doubled, plus its value, or the complement of a count of
   * bits times 256, plus those bits. It is most of a server's coding, so it keeps the state in local variables.
   */
  play(model: Model, notes: Int32Array, from: number, to: number): void {
    let { low, range } = this;
    for (let index = from; index < to; index++) {
      const note = notes[index] ?? 0;
      if (note < 0) {
        range >>>= ~note >> 8;
        low += (~note & 0xff) * range;
      } else {
        const slot = model[note >> 1] ?? 0;
        const share = shareOf(range, slot);
        // All ones for a zero. Its values are too mixed for a processor to guess, so there is no branch on them.
        const isZero = (note & 1) - 1;
        low += share & isZero;
        range = share + ((range - share - share) & isZero);
        model[note >> 1] = learn(slot, note & 1);
      }
      for (; range < NARROWEST; range <<= 8) {
        this.low = low;
        this.push();
        low = this.low;
      }
    }
    this.low = low;
    this.range = range;
  }

  /** Like `finish`, but the stream ends in as many zero bits as it can, up to 24. */
  finishRoundly(): Uint8Array {
    let step = WIDEST;
    while ((-this.low & (step - 1)) >= this.range) step >>= 1;
    this.low += -this.low & (step - 1);
    return this.finish();
  }

  /** Ends the stream. */
  finish(): Uint8Array {
    for (let count = 0; count < 3; count++) this.push();
    return this.buffer.subarray(0, this.length);
  }

  protected decide(bound: number, value: boolean): boolean {
    this.narrow(value ? 0 : bound, value ? bound : this.range - bound);
    return value;
  }

  protected choose(count: number, value: number): number {
    const part = this.range >>> count;
    this.narrow(value * part, part);
    return value;
  }

  private narrow(start: number, range: number): void {
    this.low += start;
    for (this.range = range; this.range < NARROWEST; this.range <<= 8) this.push();
  }

  private push(): void {
    if (this.length === this.buffer.length) {
      const grown = new Uint8Array(this.length * 2);
      grown.set(this.buffer);
      this.buffer = grown;
    }
    const { buffer } = this;
    for (let at = this.length - 1, carries = this.low >= WIDEST; carries; at--) {
      carries = buffer[at] === 0xff;
      buffer[at] = (buffer[at] ?? 0) + 1;
    }
    buffer[this.length++] = this.low >>> 16;
    this.low = (this.low & 0xffff) << 8;
  }
}

export class Decoder extends Coder {
  private bytes: Uint8Array = new Uint8Array(0);
  private position = 0;
  /** How far into the range the stream points. */
  private point = 0;

  get bitCount(): number {
    return (this.position - 3) * 8 + Math.clz32(this.range) - 7;
  }

  /** Starts on a stream. */
  open(bytes: Uint8Array): this {
    this.bytes = bytes;
    this.decisions = this.position = this.point = 0;
    this.range = WIDEST;
    for (let count = 0; count < 3; count++) this.pull();
    return this;
  }

  protected decide(bound: number): boolean {
    const value = this.point < bound;
    this.narrow(value ? 0 : bound, value ? bound : this.range - bound);
    return value;
  }

  protected choose(count: number): number {
    const part = this.range >>> count;
    const value = Math.floor(this.point / part);
    if (value >> count !== 0) this.refuse(`${this.subject.noun} holds what no encoder writes`);
    this.narrow(value * part, part);
    return value;
  }

  private narrow(start: number, range: number): void {
    this.point -= start;
    for (this.range = range; this.range < NARROWEST; this.range <<= 8) this.pull();
  }

  private pull(): void {
    this.point =
      (this.point << 8) | (this.bytes[this.position++] ?? this.refuse(`${this.subject.noun} ends too soon`));
  }
}
