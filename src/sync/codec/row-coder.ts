import type { Lane } from "../../wire/field.ts";
import { hashText } from "../../wire/hash.ts";
import type { Decisions, Model } from "../../wire/range-coder.ts";
import type { Rows } from "../../wire/row-codec.ts";
import { LaneCoder, PAST } from "./lane-coder.ts";

/** One snapshot being written or read. */
export interface Pass {
  readonly coder: Decisions;
  odds: Model;
  tick: number;
  /** Takes the text to write, and returns the text that was coded. They travel apart from the coded stream. */
  text(value: string): string;
  /** These hear what each row cost, and each wrong guess in it. */
  onRow?(component: number, bits: number): void;
  onMiss?(component: number, lane: number, bits: number): void;
}

/** The words of the baselines that have a row, which starts at the same place in each. */
export interface RowPast {
  newer: Int32Array | undefined;
  older: Int32Array | undefined;
  /** The time since `newer`, over that between the two. */
  reach: number;
}

/** For each lane, the first that is just like it, as in the items of an array. Those share their odds. */
export function likeLanes(lanes: readonly Lane[]): number[] {
  const firsts = new Map<Lane, number>();
  for (const [index, lane] of lanes.entries()) if (!firsts.has(lane)) firsts.set(lane, index);
  return lanes.map((lane, index) => firsts.get(lane) ?? index);
}

/** A row that has a baseline first says whether all of it is as guessed, with odds for whether it had moved. */
const ROW_SLOTS = 2;

let guesses = new Int32Array(64);
let pasts = new Uint8Array(64);

/** Codes the rows of one component, as their differences from where two earlier snapshots lead. */
export class RowCoder {
  /** The first slot of a model after its own. */
  readonly end: number;
  private readonly at: number;
  private readonly component: number;
  private readonly lanes: LaneCoder[] = [];

  constructor(lanes: readonly Lane[], component: number, at: number) {
    this.at = at;
    this.component = component;
    this.end = at + ROW_SLOTS;
    const likes = likeLanes(lanes);
    for (const [index, lane] of lanes.entries()) {
      const like = this.lanes[likes[index] ?? index];
      const coder = like ?? new LaneCoder(lane, this.end);
      if (!like) this.end += coder.size;
      this.lanes.push(coder);
    }
    if (guesses.length < lanes.length) {
      guesses = new Int32Array(lanes.length);
      pasts = new Uint8Array(lanes.length);
    }
  }

  /** Writes the row of `rows` that starts at `start`, or reads it into there. */
  code(pass: Pass, rows: Rows, start: number, past: RowPast): void {
    const { coder, odds } = pass;
    const { lanes } = this;
    const { words } = rows;
    const { newer } = past;
    const isOff = !newer || this.guess(pass, words, start, newer, past);
    let missed = false;
    for (let index = 0; index < lanes.length; index++) {
      const lane = lanes[index];
      if (lane === undefined) break;
      const given = words[start + index] ?? 0;
      const guess = newer ? (guesses[index] ?? 0) : lane.recent(odds);
      const history = newer ? (pasts[index] ?? 0) : PAST.unseen;
      let word = guess;
      missed = isOff && lane.missed(coder, odds, history, missed, given !== guess);
      if (missed) {
        const before = pass.onMiss ? coder.bitCount : 0;
        const last = newer ? (newer[start + index] ?? 0) : guess;
        word = lane.isText
          ? codeText(pass, rows, start + index)
          : lane.word(coder, odds, history, guess, last, pass.tick, given);
        pass.onMiss?.(this.component, index, coder.bitCount - before);
      }
      if (word !== given) words[start + index] = word;
    }
  }

  /** Fills `guesses` and `pasts`, and codes whether any guess is wrong. */
  private guess(pass: Pass, words: Int32Array, start: number, newer: Int32Array, past: RowPast): boolean {
    const { lanes } = this;
    const { older, reach } = past;
    let hadMoved = older === undefined;
    let isOff = false;
    for (let index = 0; index < lanes.length; index++) {
      const last = newer[start + index] ?? 0;
      const before = older ? (older[start + index] ?? 0) : last;
      let guess = last;
      if (last === before) pasts[index] = older ? PAST.still : PAST.seenOnce;
      else {
        const lane = lanes[index];
        if (lane?.glides) guess = lane.extend(last, before, reach);
        pasts[index] = last > before ? PAST.rising : PAST.falling;
        hadMoved = true;
      }
      guesses[index] = guess;
      if (words[start + index] !== guess) isOff = true;
    }
    return pass.coder.flag(pass.odds, this.at + (hadMoved ? 1 : 0), isOff);
  }
}

function codeText(pass: Pass, { words, texts }: Rows, at: number): number {
  const text = pass.text(words[at] === 0 ? "" : (texts[at] ?? ""));
  texts[at] = text;
  return hashText(text);
}
