import { MAX_SLOTS } from "../../sim/entity.ts";
import { CLEARANCE, MASK_BITS, META, type Schema } from "../../sim/schema.ts";
import type { State } from "../../sim/state.ts";
import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import { COUNT_SLOTS, codeAtMost } from "./counts.ts";
import { Lessons } from "./lessons.ts";
import { NAME_SLOTS } from "./name-list.ts";
import { type Pass, RowCoder, type RowPast } from "./row-coder.ts";

/** How long a snapshot can serve as a baseline. A client that is further behind gets a full state. */
export const BASELINE_TICKS = 4 * TICKS_PER_SECOND;

/** States that both ends hold. With only `newer` nothing is extrapolated. */
export interface Baselines {
  readonly newer: State | undefined;
  readonly older: State | undefined;
}

/** A snapshot's flags. `unusual` and `absent` have a second slot, for an entity that the baseline listed too. */
export const FLAG = { unusual: 0, absent: 2, ownBaselines: 4, reshaped: 5, mixed: 6, hashed: 7 } as const;
/** Whose baseline an age is of. */
export const AGE = { usual: 0, own: COUNT_SLOTS } as const;
const SLOT = { flag: NAME_SLOTS, age: NAME_SLOTS + 8, slot: NAME_SLOTS + 8 + 2 * COUNT_SLOTS } as const;
/** Where the odds of `FLAG.unusual` lie. */
export const UNUSUAL_AT = SLOT.flag + FLAG.unusual;
/** As `Pass.onMiss` names the meta words. */
const NO_COMPONENT = -1;

const past: RowPast = { newer: undefined, older: undefined, reach: 0 };
const coders = new WeakMap<Schema, EntityCoder>();

/** Codes the parts of one game's entities. It keeps nothing of any match, so they all share it. */
export class EntityCoder {
  private readonly meta: RowCoder;
  /** None for a component whose values are not sent. */
  private readonly rows: (RowCoder | undefined)[];
  /** For each clearance, the presence bits of the components that it is told the values of. */
  private readonly told: Int32Array[];
  private readonly size: number;
  private readonly spares: Lessons[] = [];
  private readonly veiled: { readonly words: Int32Array; readonly texts: string[] };
  private readonly veiledBefore: Int32Array;

  private constructor(schema: Schema) {
    this.meta = new RowCoder(schema.metaLanes, NO_COMPONENT, SLOT.slot + COUNT_SLOTS);
    let { end } = this.meta;
    this.rows = schema.components.map(({ layout: { lanes } }, index) => {
      const coder =
        schema.replicated[index] && lanes.length > 0 ? new RowCoder(lanes, index, end) : undefined;
      end = coder?.end ?? end;
      return coder;
    });
    this.size = end;
    this.told = Object.values(CLEARANCE).map((clearance) =>
      schema.maskOf((index) => this.rows[index] !== undefined && schema.tells(index, clearance)),
    );
    this.veiled = { words: new Int32Array(schema.metaLanes.length), texts: [] };
    this.veiledBefore = new Int32Array(schema.metaLanes.length);
  }

  static of(schema: Schema): EntityCoder {
    const coder = coders.get(schema) ?? new EntityCoder(schema);
    coders.set(schema, coder);
    return coder;
  }

  /** The lessons for a new snapshot: those that it builds on, or none. The caller holds them. */
  begin(from: Lessons | undefined): Lessons {
    const lessons = this.spares.pop() ?? new Lessons(this.size, this.spares);
    if (from) lessons.odds.set(from.odds);
    else lessons.odds.fill(0);
    return lessons.hold();
  }

  flag({ coder, odds }: Pass, which: number, value: boolean): boolean {
    return coder.flag(odds, SLOT.flag + which, value);
  }

  /** The ticks from a baseline to what follows it, or 0 for none. */
  age({ coder, odds }: Pass, whose: number, ticks: number): number {
    return codeAtMost(coder, odds, SLOT.age + whose, ticks, BASELINE_TICKS, "a baseline's age");
  }

  slot({ coder, odds }: Pass, slot: number): number {
    return codeAtMost(coder, odds, SLOT.slot, slot, MAX_SLOTS - 1, "a slot");
  }

  /** Codes as much of an entity's meta words as `clearance` shows, and returns them. */
  shape(pass: Pass, state: State, slot: number, newer: State | undefined, clearance: number): Int32Array {
    const { veiled, veiledBefore } = this;
    for (let word = 0; word < veiledBefore.length; word++) {
      veiled.words[word] = state.veiledMeta(slot, word, clearance);
      veiledBefore[word] = newer?.veiledMeta(slot, word, clearance) ?? 0;
    }
    past.newer = newer?.isAlive(slot) ? veiledBefore : undefined;
    past.older = undefined;
    this.meta.code(pass, veiled, 0, past);
    return veiled.words;
  }

  /** Codes the values of those components of a slot that `clearance` shows. The state has its meta words already. */
  values(pass: Pass, state: State, slot: number, { newer, older }: Baselines, clearance: number): void {
    const { words: meta, stride } = state.meta;
    const at = slot * stride;
    const told = this.told[clearance] ?? this.veiledBefore;
    const goesOn = older !== undefined && older.metaOf(slot, META.born) === meta[at + META.born];
    past.reach = newer && older ? (state.tick - newer.tick) / (newer.tick - older.tick) : 0;
    for (let word: number = META.masks; word < stride; word++) {
      const inNewer = newer ? newer.metaOf(slot, word) : 0;
      const inOlder = goesOn ? older.metaOf(slot, word) : 0;
      for (let left = (meta[at + word] ?? 0) & (told[word] ?? 0); left !== 0; left &= left - 1) {
        const bit = left & -left;
        const index = (word - META.masks) * MASK_BITS + 31 - Math.clz32(bit);
        const table = state.table(index);
        past.newer = inNewer & bit ? newer?.table(index).words : undefined;
        past.older = inOlder & bit ? older?.table(index).words : undefined;
        const before = pass.onRow ? pass.coder.bitCount : 0;
        this.rows[index]?.code(pass, table, slot * table.stride, past);
        pass.onRow?.(index, pass.coder.bitCount - before);
      }
    }
  }
}
