import { bool } from "../wire/choice-fields.ts";
import { type Fields, INT_MAX, INT_MIN, type Lane, type Words } from "../wire/field.ts";
import { int } from "../wire/number-fields.ts";
import { LONGEST_NAME } from "../wire/room-limits.ts";
import { string } from "../wire/string-field.ts";
import { type AnyComponent, type Audience, declareComponent } from "./component.ts";
import { MAX_SLOTS } from "./entity.ts";
import { Locator, Place } from "./locator.ts";
import type { State } from "./state.ts";

export const MAX_SEATS = 4096;

/** Slot 0 is the root. Seats follow it, and then everything that is spawned. */
export const ROOT_SLOT = 0;
export const slotOfSeat = (seat: number): number => seat + 1;

/** The words that every entity has. Presence bits, one for each component, start at `masks`. */
export const META = { born: 0, ordinal: 1, owner: 2, parent: 3, teleports: 4, masks: 5 } as const;
export const META_NAMES = ["born", "ordinal", "owner", "parent", "teleports"];
export const MASK_BITS = 30;

export const Seat = declareComponent("$seat", { name: string(LONGEST_NAME), bot: bool() }, "roster");
export const Seed = declareComponent(
  "$seed",
  { low: int(INT_MIN, INT_MAX), high: int(INT_MIN, INT_MAX) },
  "predictors",
);

/** How much of an entity a client may know. Each level has all that those below it have. */
export const CLEARANCE = { roster: 0, all: 1, team: 2, owner: 3 } as const;

/** That an entity has a `local` component is no secret, since clients keep their own values in it. */
const CLEARANCE_FOR: Readonly<Record<Audience, number>> = {
  ...CLEARANCE,
  predictors: CLEARANCE.owner,
  none: CLEARANCE.all,
};

export interface SchemaSource<I extends Fields> {
  readonly input: I;
  readonly components: readonly AnyComponent[];
  readonly effects: readonly AnyComponent[];
  readonly seatCount: number;
  /** What clients run the rules on. */
  readonly predicts: "world" | "own" | "none";
  /** Whether clients are told different things. */
  readonly filtered?: boolean;
  readonly zoned?: boolean;
  readonly position?: AnyComponent;
}

/** Numbers a game's components, along with the engine's own, so that both ends store them alike. */
export class Schema<I extends Fields = Fields> {
  readonly components: readonly AnyComponent[];
  readonly effects: readonly AnyComponent[];
  /** For each component, whether clients get its values. */
  readonly replicated: readonly boolean[];
  readonly metaLanes: readonly Lane[];
  readonly seatCount: number;
  /** Whether any field has a tolerance. */
  readonly reckons: boolean;
  readonly filtered: boolean;
  readonly zoned: boolean;
  /** For each component, the least clearance at which a filtered client gets it. */
  readonly clearances: readonly number[];
  /** For each clearance, the bits of an entity's meta words that it shows. */
  readonly veils: readonly Int32Array[];
  /** The game's `position`. */
  readonly position: Locator | undefined;
  readonly input: AnyComponent<I>;
  /** Set at the start of each tick, so it never needs sending. */
  readonly lastInput: AnyComponent<I>;
  private readonly indexes: ReadonlyMap<AnyComponent, number>;
  /** For each component that says where an effect is. */
  private readonly effectLocators: readonly (Locator | undefined)[];

  constructor(source: SchemaSource<I>) {
    this.input = declareComponent("$input", source.input, "predictors");
    this.lastInput = declareComponent("$lastInput", source.input, "none");
    this.effects = source.effects;
    this.seatCount = source.seatCount;
    this.components = [...source.components, ...source.effects, Seed, Seat, this.input, this.lastInput];
    this.indexes = new Map(this.components.map((component, index) => [component, index]));
    this.replicated = this.components.map(
      ({ audience }) => audience !== "none" && (audience !== "predictors" || source.predicts !== "none"),
    );
    this.filtered = source.filtered ?? false;
    this.zoned = source.zoned ?? false;
    this.clearances = this.components.map(({ audience }) => CLEARANCE_FOR[audience]);
    this.position = source.position && Locator.of(source.position, this.indexOf(source.position));
    this.effectLocators = this.components.map((component, index) =>
      component === Place || source.effects.includes(component) ? Locator.of(component, index) : undefined,
    );

    this.reckons = this.components.some(({ layout }) => layout.lanes.some(({ tolerance }) => tolerance));

    const count = this.components.length;
    const masks = Array.from({ length: Math.ceil(count / MASK_BITS) }, (_, word): Lane => {
      return { min: 0, max: (1 << Math.min(MASK_BITS, count - word * MASK_BITS)) - 1, change: "jumps" };
    });
    this.metaLanes = [
      // The tick of birth, the owner's seat and the parent's slot are stored plus one: zero means none.
      { min: 0, max: INT_MAX, change: "steps" },
      // One short of the range that marks a lane of ticks.
      { min: 0, max: INT_MAX - 1, change: "steps" },
      { min: 0, max: source.seatCount, change: "jumps" },
      { min: 0, max: MAX_SLOTS, change: "steps" },
      { min: 0, max: 7, change: "jumps" },
      ...masks,
    ];
    this.veils = Object.values(CLEARANCE).map((clearance) => this.veilFor(clearance));
  }

  /** A component's index, or −1 if the game does not have it. */
  find(component: AnyComponent): number {
    return this.indexes.get(component) ?? -1;
  }

  /** Whether a client with that clearance gets a component's values. */
  tells(component: number, clearance: number): boolean {
    return this.replicated[component] === true && (this.clearances[component] ?? 0) <= clearance;
  }

  /** What says where the entity in a slot is, if anything does. */
  locatorOf(state: State<Words>, slot: number): Locator | undefined {
    if (this.position && state.has(slot, this.position.component)) return this.position;
    for (let index = state.nextComponent(slot, 0); index >= 0; index = state.nextComponent(slot, index + 1)) {
      if (this.effectLocators[index]) return this.effectLocators[index];
    }
    return undefined;
  }

  indexOf(component: AnyComponent): number {
    const index = this.indexes.get(component);
    if (index !== undefined) return index;
    const list = `${/^(effect|event):/.exec(component.name)?.[1] ?? "component"}s`;
    throw new Error(`"${component.name}" is not among the game's ${list}; add it to that list in defineGame`);
  }

  /** Which of an entity's meta words says whether it has a component, and by which bit. */
  maskWordOf(component: number): number {
    return META.masks + Math.floor(component / MASK_BITS);
  }

  maskBitOf(component: number): number {
    return 1 << (component % MASK_BITS);
  }

  /** Meta words with only the presence bits of some components set. */
  maskOf(includes: (component: number) => boolean): Int32Array {
    const mask = new Int32Array(this.metaLanes.length);
    for (const index of this.components.keys()) {
      const word = this.maskWordOf(index);
      if (includes(index)) mask[word] = (mask[word] ?? 0) | this.maskBitOf(index);
    }
    return mask;
  }

  private veilFor(clearance: number): Int32Array {
    const veil = this.maskOf((index) => (this.clearances[index] ?? 0) <= clearance).fill(-1, 0, META.masks);
    if (clearance === CLEARANCE.roster) veil[META.teleports] = 0;
    return veil;
  }
}
