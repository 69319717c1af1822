import type { State } from "../../sim/state.ts";
import { BitWriter } from "../../wire/bit-writer.ts";
import { writeTail } from "../../wire/coded-tail.ts";
import { Encoder, type Model } from "../../wire/range-coder.ts";
import { Tape } from "../../wire/tape.ts";
import type { Held } from "../holdings.ts";
import type { StateHistory } from "../state-history.ts";
import type { Drafts } from "./drafts.ts";
import { AGE, type Baselines, EntityCoder, FLAG } from "./entity-coder.ts";
import type { Lessons } from "./lessons.ts";
import { type Entry, GONE, type Listing } from "./listing.ts";
import { codeNames } from "./name-list.ts";
import type { Pass } from "./row-coder.ts";

/** What a snapshot is made from, besides its entities. */
export interface Brief {
  readonly state: State;
  readonly history: StateHistory;
  readonly drafts: Drafts;
  /** The baselines of most entities. */
  readonly usual: Held;
  /** Whether some entity may have older ones. */
  readonly mixed: boolean;
  readonly lessons: Lessons | undefined;
  readonly hash: number | undefined;
}

/** Each string has a number and a flag, and may have a length. */
const STRING_BITS = 16;
const NO_NAMES: readonly number[] = [];

const tape = new Tape();
const encoder = new Encoder({ noun: "a snapshot", error: (cause) => new RangeError(cause) });

/** The coded part of one snapshot, which is the same for every client that has the same baselines and lessons. */
export class Encoding implements Pass {
  readonly coder = tape;
  readonly bits = new BitWriter();
  /** The strings that it refers to, in order. Each client is sent them by its own table. */
  readonly strings: string[] = [];
  /** What it was made from. */
  usual: Held | undefined;
  from: Lessons | undefined;
  /** What the coder had learnt by its end. It is held until the next `make`. */
  lessons: Lessons | undefined;
  odds: Model = new Uint16Array(0);
  tick = 0;
  private stringBits = 0;

  /** With every string spelt out. */
  get mostBits(): number {
    return this.bits.bitLength + this.stringBits;
  }

  text(value: string): string {
    this.strings.push(value);
    this.stringBits += STRING_BITS + 8 * utf8Length(value);
    return value;
  }

  /** It notes in each entry what that took. */
  make(brief: Brief, { entries, names, count }: Listing): void {
    const { state, usual, hash } = brief;
    const entities = EntityCoder.of(state.schema);
    this.lessons?.release();
    const lessons = entities.begin(brief.lessons);
    this.lessons = lessons;
    this.usual = usual;
    this.from = brief.lessons;
    this.odds = lessons.odds;
    this.tick = state.tick;
    this.stringBits = 0;
    if (this.strings.length > 0) this.strings.length = 0;
    encoder.restart();
    tape.length = 0;

    const baselines = baselinesOf(brief.history, usual);
    if (baselines.newer) entities.age(this, AGE.usual, gapOf(baselines));
    entities.flag(this, FLAG.mixed, brief.mixed);
    codeNames(tape, this.odds, brief.lessons?.listed ?? NO_NAMES, names, count, lessons.listed);
    this.playTape();
    const draft = brief.drafts.of(state, baselines);
    let spent = encoder.bitCount;
    for (let index = 0; index < count; index++) {
      const entry = entries[index];
      if (entry === undefined) break;
      const again = (lessons.listed[index] ?? 0) & 1;
      const isUsual = draft !== undefined && entry.own === undefined && entry.clearance === draft.clearance;
      if (!isUsual || !draft.play(encoder, this.odds, entry.slot, again)) {
        this.writeEntity(entities, brief, baselines, entry, again);
        this.playTape();
      }
      const before = spent;
      spent = encoder.bitCount + this.stringBits;
      entry.bits = spent - before;
    }
    if (entities.flag(this, FLAG.hashed, hash !== undefined)) tape.bits(32, hash ?? 0);
    this.playTape();
    this.bits.rewind(0);
    writeTail(this.bits, encoder);
  }

  private playTape(): void {
    encoder.play(this.odds, tape.notes, 0, tape.length);
    tape.length = 0;
  }

  private writeEntity(
    entities: EntityCoder,
    { state, history }: Brief,
    usualBaselines: Baselines,
    { slot, clearance, own }: Entry,
    again: number,
  ): void {
    const absent = clearance === GONE;
    const hasOwn = own !== undefined;
    const from = own ? baselinesOf(history, own) : usualBaselines;
    const { newer } = from;
    const reshaped = absent || !newer || !state.sameMeta(slot, newer, clearance);
    if (entities.flag(this, FLAG.unusual + again, hasOwn || reshaped)) {
      if (entities.flag(this, FLAG.absent + again, absent)) return;
      if (entities.flag(this, FLAG.ownBaselines, hasOwn)) {
        entities.age(this, AGE.own, newer ? state.tick - newer.tick : 0);
        if (newer) entities.age(this, AGE.own, gapOf(from));
      }
      if (!newer && state.schema.filtered) entities.slot(this, slot);
      if (!hasOwn || !newer || entities.flag(this, FLAG.reshaped, reshaped))
        entities.shape(this, state, slot, newer, clearance);
    }
    entities.values(this, state, slot, from, clearance);
  }
}

/** Those of `held` that the history still has. */
function baselinesOf(history: StateHistory, held: Held): Baselines {
  const newer = history.at(held.newer);
  return { newer, older: newer && history.at(held.older) };
}

function gapOf({ newer, older }: Baselines): number {
  return newer && older ? newer.tick - older.tick : 0;
}

const utf8 = new TextEncoder();
const utf8Length = (text: string): number => utf8.encode(text).length;
