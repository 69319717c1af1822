import type { Table } from "../../sim/table.ts";
import { type Coder, type Model, NUMBER_SLOTS } from "../../wire/range-coder.ts";
import { type Guess, perWord, type StoredFields } from "./stored-schema.ts";

/** One entity's values of one component, as of the last frame that had them. */
export interface Row {
  /** The words, and then how much each changed in the frame `changedIn`. */
  readonly words: Int32Array;
  /** At the same places as the words that stand for them. */
  readonly texts: string[];
  codedIn: number;
  changedIn: number;
}

interface Word {
  readonly guess: Guess;
  /** Where its slots start in the model. */
  readonly at: number;
}

const FLAG = { moved: 0, movedAgain: 1, set: 2, sameStep: 3, zero: 4 } as const;
const NUMBER = { fresh: 8, changed: 8 + NUMBER_SLOTS } as const;
const WORD_SLOTS = NUMBER.changed + NUMBER_SLOTS;

/** Codes the rows of one component: whether each changed, which words did, and how far off the guess was. */
export class RowCoder {
  readonly size: number;
  private readonly coder: Coder;
  private readonly lanes: readonly Word[];
  /** Its first two slots are for whether a row changed. */
  private readonly model: Model;

  constructor(coder: Coder, fields: StoredFields) {
    let count = 0;
    this.coder = coder;
    this.lanes = perWord({ kind: "struct", fields }, (guess) => ({ guess, at: 2 + count++ * WORD_SLOTS }));
    this.model = new Uint16Array(2 + count * WORD_SLOTS);
    this.size = this.lanes.length;
  }

  newRow(): Row {
    return { words: new Int32Array(this.size * 2), texts: [], codedIn: -1, changedIn: -1 };
  }

  /** Brings `row` up to this frame: to the slot's row in `table`, or with none to what is read. */
  code(row: Row, frame: number, tick: number, table: Table | undefined, slot: number): void {
    const { coder, lanes, model, size } = this;
    const { words } = row;
    if (size === 0) {
      coder.countWork();
      return;
    }
    const start = slot * size;
    const isFresh = row.codedIn !== frame - 1;
    const wasMoving = !isFresh && row.changedIn === frame - 1;
    row.codedIn = frame;
    if (isFresh) {
      words.fill(0);
      row.texts.length = 0;
    } else if (!coder.flag(model, wasMoving ? 1 : 0, this.differs(words, table, start))) return;
    row.changedIn = frame;

    for (let lane = 0; lane < size; lane++) {
      const word = lanes[lane];
      if (!word) continue;
      const { guess, at } = word;
      const last = words[lane] ?? 0;
      const step = wasMoving ? (words[size + lane] ?? 0) : 0;
      const given = table?.words[start + lane] ?? 0;
      words[size + lane] = 0;
      const context = isFresh ? FLAG.set : step === 0 ? FLAG.moved : FLAG.movedAgain;
      if (!coder.flag(model, at + context, given !== last)) continue;

      const number = at + (isFresh ? NUMBER.fresh : NUMBER.changed);
      if (guess === "text") {
        row.texts[lane] = coder.text(model, number, given === 0 ? "" : (table?.texts[start + lane] ?? ""));
        words[lane] = given;
        continue;
      }
      let value = (last + step) | 0;
      if (step === 0 || !coder.flag(model, at + FLAG.sameStep, given === value)) {
        const base = guess === "line" ? value : guess === "last" ? last : guess === "now" ? tick : 0;
        const isZero = last !== 0 && coder.flag(model, at + FLAG.zero, given === 0);
        value = isZero ? 0 : (base + coder.signed(model, number, (given - base) | 0)) | 0;
      }
      words[lane] = value;
      if (!isFresh) words[size + lane] = value - last;
    }
  }

  private differs(words: Int32Array, table: Table | undefined, start: number): boolean {
    if (!table) return false;
    const source = table.words;
    for (let lane = 0; lane < this.size; lane++) if (words[lane] !== source[start + lane]) return true;
    return false;
  }
}
